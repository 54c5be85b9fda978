turf_add_library(turf_storage
  SOURCES analysis.cpp bot_files.cpp export.cpp games.cpp league_members.cpp merge.cpp migration.cpp replays.cpp
    run_recorder.cpp run_totals.cpp schema.cpp sqlite.cpp store.cpp tunings.cpp
  PUBLIC turf_agents turf_game turf_match turf_stats
  PRIVATE turf_maps turf_players turf_process turf_text turf_util fmt::fmt nlohmann_json::nlohmann_json
    SQLite3::SQLite3)
