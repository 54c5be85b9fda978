turf_add_library(turf_network HOT
  SOURCES action_decoder.cpp byte_layer.cpp features.cpp layer.cpp network.cpp observation.cpp tile_clusters.cpp value_estimate.cpp weights.cpp
  PUBLIC turf_analysis turf_engine
  PRIVATE turf_planner)
# Without AVX2, GCC warns that passing a LaneVector by value has another ABI. Every file is built alike.
target_compile_options(turf_network PRIVATE -Wno-psabi)
