# Builds turf-cuda.so. It is not in CMake's CUDA language, since nvcc supports neither the project's compiler, nor its
# C++ standard, nor its flags.
find_package(CUDAToolkit QUIET)
find_program(TURF_CUDA_HOST_COMPILER NAMES g++-12 g++-13 g++-14 g++-15 DOC "A g++ that nvcc supports")
set(is_cuda_usable OFF)
if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12 AND TURF_CUDA_HOST_COMPILER AND EXISTS /dev/nvidiactl)
  set(is_cuda_usable ON)
endif()
option(TURF_CUDA "Build the module for `turf train --device cuda`" ${is_cuda_usable})
if(NOT TURF_CUDA)
  return()
endif()

find_package(CUDAToolkit 12 REQUIRED)
if(NOT TURF_CUDA_HOST_COMPILER)
  message(FATAL_ERROR "TURF_CUDA requires one of g++-12 to g++-15 for nvcc. Install one, or set TURF_CUDA_HOST_COMPILER.")
endif()
# The driver compiles this for any later GPU on first use.
set(TURF_CUDA_ARCHITECTURE sm_80 CACHE STRING "nvcc's -arch: sm_80 or later, or native")
set(module ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/turf-cuda.so)
add_custom_command(OUTPUT ${module}
  COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -ccbin ${TURF_CUDA_HOST_COMPILER} -std=c++20 -O3 -arch=${TURF_CUDA_ARCHITECTURE}
    --extended-lambda --expt-relaxed-constexpr $<$<BOOL:${TURF_WERROR}>:--Werror=all-warnings>
    -Xcompiler=-fPIC,-fvisibility=hidden -Xlinker=-rpath,${CUDAToolkit_LIBRARY_DIR} -I${PROJECT_SOURCE_DIR}
    -MD -MF ${CMAKE_CURRENT_BINARY_DIR}/turf-cuda.d -shared ${CMAKE_CURRENT_LIST_DIR}/cuda_accelerator.cu -lcublas -o ${module}
  DEPFILE ${CMAKE_CURRENT_BINARY_DIR}/turf-cuda.d
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(turf_cuda ALL DEPENDS ${module})
add_dependencies(turf_train turf_cuda)
install(FILES ${module} DESTINATION lib/turf)
