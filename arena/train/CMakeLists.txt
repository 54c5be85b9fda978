# oneDNN's own CMake package requires OpenCL's headers, which its CPU code does not need.
find_library(DNNL_LIBRARY dnnl REQUIRED)

turf_add_library(turf_train HOT
  SOURCES advantages.cpp aggregation.cpp backpropagator.cpp calibration.cpp checkpoint.cpp cpu_backend.cpp device.cpp
    divergence_guard.cpp feature_mask.cpp host_matrices.cpp importance_sampling.cpp learning_curve.cpp loss.cpp
    model.cpp opening.cpp optimizer.cpp quantizer.cpp run_directory.cpp self_play.cpp trainer.cpp
    gpu/cuda_module.cpp gpu/gpu_backend.cpp gpu/learner.cpp gpu/self_play_runner.cpp
  PUBLIC turf_agents turf_bot turf_engine turf_network turf_players turf_search turf_util
  PRIVATE turf_maps turf_match turf_process turf_text ${CMAKE_DL_LIBS} ${DNNL_LIBRARY} ${OpenMP_CXX_LIBRARIES}
    Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json)

include(gpu/cuda_module.cmake)
