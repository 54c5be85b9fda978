turf_add_tests(maps
  SOURCES generator_test.cpp map_file_test.cpp)
