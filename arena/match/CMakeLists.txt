turf_add_library(turf_match
  SOURCES breakdown.cpp league.cpp match.cpp match_statistics.cpp outcomes.cpp regression.cpp scheduler.cpp
    summary.cpp
  PUBLIC turf_game turf_stats
  PRIVATE turf_process fmt::fmt Threads::Threads)
