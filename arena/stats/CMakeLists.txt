turf_add_library(turf_stats
  SOURCES elo.cpp ratings.cpp sprt.cpp sprt_simulation.cpp spsa.cpp turn_times.cpp
  PUBLIC turf_engine
  PRIVATE Eigen3::Eigen)
