turf_add_library(turf_util
  SOURCES file_kind.cpp input_file.cpp json.cpp json_view.cpp log.cpp named_bots.cpp output_file.cpp progress.cpp
  PUBLIC nlohmann_json::nlohmann_json
  PRIVATE turf_maps turf_text Boost::headers fmt::fmt spdlog::spdlog)
include(embedded.cmake)
