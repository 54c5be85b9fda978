turf_add_library(turf_bot
  SOURCES protocol_loop.cpp
  PUBLIC turf_engine)

# main.cpp is the entry point of the submitted file, which `turf bundle` assembles.
add_subdirectory(analysis)
add_subdirectory(planner)
add_subdirectory(network)
add_subdirectory(search)
