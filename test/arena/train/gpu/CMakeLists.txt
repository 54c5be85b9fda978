# A program of its own, so that a machine with a GPU needs to build nothing else.
add_library(turf_host_accelerator STATIC host_accelerator.cpp recorded_round.cpp)
target_link_libraries(turf_host_accelerator PUBLIC turf_train PRIVATE turf_maps)
# It plays games in the device code.
target_compile_options(turf_host_accelerator PRIVATE -O1)
turf_add_tests(gpu SOURCES accelerator_test.cpp LIBRARIES turf_host_accelerator)
