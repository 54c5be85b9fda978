cmake_minimum_required(VERSION 4.4)
project(turf VERSION 0.2.0 LANGUAGES CXX)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "turf requires GCC 16 or later, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
    "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to g++ 16, and configure a new build directory.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# With -DCMAKE_UNITY_BUILD=ON a target's files are compiled together, so headers are read only once.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# -DCMAKE_BUILD_TYPE=Sanitize keeps asserts, and stops at the first bad access or undefined behaviour.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

include(CheckCXXSourceRuns)
check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"avx2\"); }" TURF_HOST_HAS_AVX2)
option(TURF_AVX2 "Use AVX2 and BMI2, as on the contest server" ${TURF_HOST_HAS_AVX2})
option(TURF_WERROR "Treat warnings as errors" OFF)
option(TURF_TESTS "Build the tests" ON)

# Fused multiply-adds round differently, and a work budget must give the same orders in every build.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off)
if(TURF_WERROR)
  add_compile_options(-Werror)
endif()
if(TURF_AVX2)
  add_compile_options(-mavx2 -mbmi -mbmi2 -mpopcnt)
  add_compile_definitions(TURF_AVX2)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(Threads REQUIRED)

add_subdirectory(engine)
add_subdirectory(maps)
add_subdirectory(bot)
add_subdirectory(arena)
add_subdirectory(scripts/packaging)
if(TURF_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
