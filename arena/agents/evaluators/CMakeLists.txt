turf_add_library(turf_evaluators HOT
  SOURCES evaluator.cpp linear_evaluator.cpp
  PUBLIC turf_engine turf_network
  PRIVATE turf_analysis turf_region_analysis)
