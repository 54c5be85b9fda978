include(${CMAKE_CURRENT_LIST_DIR}/unity_groups.cmake)

# Chooses a target's optimization level, since optimizing code that is rarely run only lengthens the build.
# HOT code plays games or trains, and is optimized in every build type, so that tests stay quick.
function(turf_set_optimization target hot cold)
  if(hot)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Debug,Sanitize>:-O1>)
  elseif(cold)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    # On x86, -O2 implies these options, and the precompiled header is valid only with the same target options.
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
      target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:-munroll-only-small-loops;-mvzeroupper>")
    endif()
  else()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  endif()
endfunction()

# Precompiles the slowest standard headers once for all libraries. Other build types mix optimized and
# unoptimized targets, which cannot share a precompiled header.
function(turf_add_precompiled_headers)
  if(CMAKE_UNITY_BUILD AND CMAKE_BUILD_TYPE STREQUAL "Release")
    file(CONFIGURE OUTPUT precompiled_headers.cpp CONTENT "")
    add_library(turf_precompiled_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled_headers.cpp)
    target_precompile_headers(turf_precompiled_headers PRIVATE <algorithm> <chrono> <cmath> <filesystem> <fstream>
      <functional> <map> <memory> <mutex> <numeric> <ranges> <set> <sstream> <thread> <unordered_map>)
  endif()
endfunction()

# turf_add_library(NAME [HOT|COLD] SOURCES file... [PUBLIC library...] [PRIVATE library...])
function(turf_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT;COLD" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  turf_set_optimization(${name} ${arg_HOT} ${arg_COLD})
  turf_assign_unity_groups(${name})
  if(TARGET turf_precompiled_headers)
    target_precompile_headers(${name} REUSE_FROM turf_precompiled_headers)
  endif()
endfunction()
