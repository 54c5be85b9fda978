turf_add_library(turf_game
  SOURCES builtin_runner.cpp game_config.cpp game_record.cpp game_result.cpp game_traits.cpp
    external/bot_check.cpp external/external_referee.cpp external/external_runner.cpp external/java_launcher.cpp
    external/piped_process.cpp external/referee_command.cpp external/referee_identity.cpp
    external/referee_report.cpp external/relay.cpp external/seed_check.cpp
  PUBLIC turf_engine turf_maps turf_players turf_referee turf_util
  PRIVATE turf_process turf_stats turf_text Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
