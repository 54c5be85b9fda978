turf_add_library(turf_agents HOT
  SOURCES baselines.cpp fastest_kernel.cpp parameter_reflection.cpp planner_registrations.cpp presets.cpp
    registry.cpp rollout_registration.cpp turf_registration.cpp weights_file.cpp
  PUBLIC turf_baseline_planner turf_bot turf_evaluators turf_network turf_planner
  PRIVATE turf_engine turf_search turf_text turf_util Boost::headers fmt::fmt ZLIB::ZLIB)

add_subdirectory(analysis)
add_subdirectory(evaluators)
add_subdirectory(planner)

add_executable(turf-bot main.cpp)
target_link_libraries(turf-bot PRIVATE turf_agents)
