turf_add_library(turf_search HOT
  SOURCES candidates.cpp mixed_strategy.cpp opponent_model.cpp rollout.cpp searcher.cpp
    successive_halving.cpp
  PUBLIC turf_bot turf_engine turf_network
  PRIVATE turf_planner)
