turf_add_library(turf_engine HOT
  SOURCES protocol.cpp resolver.cpp route.cpp step.cpp)

add_subdirectory(referee)
