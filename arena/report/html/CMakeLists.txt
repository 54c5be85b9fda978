turf_add_library(turf_html COLD
  SOURCES blocks.cpp embedded_games.cpp game_analysis.cpp game_file.cpp learning_sections.cpp overlays.cpp
    page.cpp playback.cpp
    ratings_page.cpp replay_page.cpp report_page.cpp result_sections.cpp resume_game.cpp server_replay.cpp text_view.cpp
  PUBLIC turf_engine turf_game turf_players turf_scores turf_storage turf_util
  PRIVATE turf_agents turf_maps turf_network turf_planner turf_process turf_referee turf_report turf_text Boost::headers fmt::fmt
    nlohmann_json::nlohmann_json OpenSSL::Crypto ZLIB::ZLIB)
