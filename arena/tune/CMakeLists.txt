turf_add_library(turf_tune COLD
  SOURCES defaults.cpp opponent_pool.cpp source_lexer.cpp tunable_bot.cpp tuner.cpp
  PUBLIC turf_agents turf_match turf_stats turf_storage
  PRIVATE turf_maps turf_players turf_process turf_text turf_util Boost::headers fmt::fmt)
