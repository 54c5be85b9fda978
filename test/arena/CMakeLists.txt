# One program, since each translation unit costs seconds of parsing GoogleTest and nlohmann/json.
turf_add_tests(arena SHARDS 4
  SOURCES agents/evaluators/evaluator_test.cpp agents/planner/baseline_planner_test.cpp
    agents/planner/planner_agent_test.cpp agents/registry_test.cpp bundle/bundle_test.cpp
    bundle/program_test.cpp bundle/weights_test.cpp cli/commands/apply_test.cpp cli/commands/compare_test.cpp
    cli/commands/diagnostics_test.cpp cli/commands/external_referee_test.cpp cli/commands/match_test.cpp
    cli/fuzz_test.cpp cli/options_test.cpp
    cli/output_files_test.cpp cli/project_file_test.cpp league/continuous_league_test.cpp
    league/matchmaking_test.cpp league/snapshot_test.cpp players/bot_identity_test.cpp
    players/git_version_test.cpp players/parsers_test.cpp players/process_player_test.cpp
    players/turn_clock_test.cpp report/html/game_file_test.cpp report/html/replay_command_test.cpp
    report/html/views_test.cpp report/scores_test.cpp stats/stats_test.cpp storage/multiplayer_test.cpp
    storage/released_formats_test.cpp storage/store_test.cpp train/gradient_test.cpp
    train/importance_sampling_test.cpp train/quantizer_test.cpp train/trainer_test.cpp tune/tune_test.cpp
    util/json_view_test.cpp util/output_file_test.cpp util/strings_test.cpp
  LIBRARIES turf_agents turf_baseline_planner turf_bundle turf_cli turf_diagnostics turf_engine
    turf_evaluators turf_game turf_html turf_league turf_network turf_players turf_process turf_scores
    turf_stats turf_storage turf_text turf_train turf_tune turf_util Threads::Threads fmt::fmt)
add_dependencies(arena_tests turf turf-bot)

add_subdirectory(train/gpu)
