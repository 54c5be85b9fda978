turf_add_library(turf_report COLD
  SOURCES match_json.cpp match_observers.cpp match_text.cpp referee_json.cpp score_output.cpp
    standings.cpp tuning_report.cpp
  PUBLIC turf_game turf_match turf_scores turf_stats turf_storage turf_text turf_tune turf_util
  PRIVATE turf_maps turf_process fmt::fmt nlohmann_json::nlohmann_json)

add_subdirectory(scores)
add_subdirectory(html)
