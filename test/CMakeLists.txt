find_package(GTest REQUIRED)

# The code under test stays optimized; optimizing the tests themselves only slows the build.
add_compile_options(-O0)

add_library(turf_test_support STATIC support/board.cpp support/positions.cpp support/recordings.cpp)
target_link_libraries(turf_test_support PUBLIC turf_maps turf_referee GTest::gmock_main nlohmann_json::nlohmann_json
  PRIVATE ZLIB::ZLIB)
turf_assign_unity_groups(turf_test_support)
# It parses megabytes of JSON.
target_compile_options(turf_test_support PRIVATE -O1)

# turf_add_tests(NAME [SHARDS count] SOURCES file... [LIBRARIES library...]) builds NAME_tests, whose shards run
# in the repository's root.
function(turf_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SHARDS" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE turf_test_support ${arg_LIBRARIES})
  turf_assign_unity_groups(${name}_tests)
  if(NOT arg_SHARDS)
    set(arg_SHARDS 1)
  endif()
  foreach(shard RANGE 1 ${arg_SHARDS})
    math(EXPR shard_index "${shard} - 1")
    add_test(NAME ${name}.${shard} COMMAND ${name}_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name}.${shard} PROPERTIES
      ENVIRONMENT "GTEST_TOTAL_SHARDS=${arg_SHARDS};GTEST_SHARD_INDEX=${shard_index}")
  endforeach()
endfunction()

turf_add_tests(layers SOURCES layers_test.cpp LIBRARIES turf_util)
add_subdirectory(engine)
add_subdirectory(maps)
add_subdirectory(bot)
add_subdirectory(arena)
