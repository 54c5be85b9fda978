turf_add_library(turf_players
  SOURCES bot.cpp bot_identity.cpp bot_list.cpp bot_probe.cpp build_cache.cpp builtin_player.cpp digest.cpp
    forfeit_reason.cpp git_export.cpp git_version.cpp metrics_parser.cpp modification_detector.cpp node_globals.cpp
    process_player.cpp snapshot.cpp snapshot_files.cpp stderr_log.cpp
  PUBLIC turf_agents turf_engine turf_process turf_referee turf_util
  PRIVATE turf_maps turf_text Boost::headers fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto
    Threads::Threads)
include(digest.cmake)
