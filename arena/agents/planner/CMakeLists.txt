turf_add_library(turf_baseline_planner HOT
  SOURCES baseline_context.cpp baseline_stages.cpp endgame.cpp explanation.cpp fallback_moves.cpp lookahead.cpp
    matching.cpp matter_budget.cpp planner_agent.cpp retreat.cpp
  PUBLIC turf_bot turf_evaluators turf_planner turf_region_analysis
  PRIVATE fmt::fmt)
