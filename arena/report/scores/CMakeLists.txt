turf_add_library(turf_scores
  SOURCES classifier.cpp filter.cpp game_variables.cpp metric_means.cpp score_accumulator.cpp score_tables.cpp
  PUBLIC turf_game turf_match turf_stats turf_storage turf_util
  PRIVATE turf_text Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
