turf_add_library(turf_referee HOT
  SOURCES input.cpp referee.cpp response.cpp router.cpp
  PUBLIC turf_engine)
