turf_add_library(turf_diagnostics COLD
  SOURCES baseline_rating.cpp behavior_statistics.cpp explain_text.cpp rectangle_chart.cpp rectangles.cpp
  PUBLIC turf_agents turf_analysis turf_baseline_planner turf_game turf_match turf_stats
  PRIVATE turf_engine turf_maps turf_referee turf_text turf_util fmt::fmt)
