turf_add_library(turf_planner HOT
  SOURCES assignment.cpp defense.cpp fill.cpp movement.cpp movement_planner.cpp order_builder.cpp
    parameters.cpp paths.cpp planner.cpp planning_context.cpp recyclers.cpp seal.cpp targets.cpp
  PUBLIC turf_analysis turf_engine)
