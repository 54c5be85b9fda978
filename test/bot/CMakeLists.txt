turf_add_tests(bot
  SOURCES analysis/territory_test.cpp network/byte_layer_test.cpp network/network_test.cpp
    network/tile_clusters_test.cpp planner/planner_test.cpp search/opponent_model_test.cpp
    search/search_test.cpp
  LIBRARIES turf_analysis turf_network turf_planner turf_search)
