turf_add_library(turf_bench
  SOURCES bench.cpp engine_bench.cpp evaluators_bench.cpp league_bench.cpp maps_bench.cpp matches_bench.cpp
    network_bench.cpp paired_timing.cpp planner_bench.cpp processes_bench.cpp sample_games.cpp sprt_bench.cpp
  PUBLIC turf_engine
  PRIVATE turf_agents turf_league turf_maps turf_match turf_planner turf_process turf_referee turf_search turf_stats
    turf_storage turf_train turf_util fmt::fmt ZLIB::ZLIB)

# `turf bench` times the arena with this bot.
add_executable(turf-idle-bot idle_bot/main.cpp)
