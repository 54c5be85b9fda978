turf_add_library(turf_commands COLD
  SOURCES add_command.cpp apply_command.cpp bench_command.cpp bots_command.cpp bundle_command.cpp commands.cpp
    compare_command.cpp completion_command.cpp explain_command.cpp export_command.cpp habits_command.cpp
    league_command.cpp maps_command.cpp match_command.cpp merge_command.cpp rate_command.cpp
    rectangles_command.cpp referee_command.cpp replay_command.cpp report_command.cpp results_command.cpp
    retire_command.cpp train_command.cpp tune_command.cpp
  PUBLIC turf_cli
  PRIVATE turf_agents turf_bench turf_bundle turf_diagnostics turf_engine turf_html turf_league turf_maps
    turf_match turf_planner turf_players turf_process turf_report turf_storage turf_text turf_train turf_tune turf_util
    fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(turf_commands PRIVATE TURF_VERSION="${PROJECT_VERSION}")

add_executable(turf main.cpp)
target_link_libraries(turf PRIVATE turf_commands turf_storage)
add_dependencies(turf turf-bot turf-idle-bot)
