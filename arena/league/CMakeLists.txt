turf_add_library(turf_league
  SOURCES continuous_league.cpp league_simulation.cpp matchmaking.cpp
  PUBLIC turf_engine turf_match turf_stats turf_storage
  PRIVATE turf_players turf_process turf_text turf_util fmt::fmt)
