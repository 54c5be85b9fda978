# Built-in bots are identified by their sources, so that one commit built on two machines gives one bot.
file(GLOB_RECURSE builtin_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/bot/* ${PROJECT_SOURCE_DIR}/engine/* ${PROJECT_SOURCE_DIR}/arena/agents/*)
list(TRANSFORM builtin_sources PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE builtin_paths)
set(header ${CMAKE_CURRENT_BINARY_DIR}/builtin_sources.hpp)
set(script ${CMAKE_CURRENT_LIST_DIR}/hash_sources.cmake)
add_custom_command(
  OUTPUT ${header}
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${builtin_sources}" -DHEADER=${header} -P ${script}
  DEPENDS ${builtin_paths} ${script}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
add_custom_target(turf_generated_headers DEPENDS ${header})
add_dependencies(turf_players turf_generated_headers)
target_include_directories(turf_players PRIVATE ${PROJECT_BINARY_DIR})
