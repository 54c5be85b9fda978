find_package(tomlplusplus REQUIRED)

turf_add_library(turf_cli COLD
  SOURCES dispatch.cpp match_options.cpp options.cpp options_help.cpp options_parse.cpp
    project_directory.cpp project_file.cpp referee_options.cpp
  PUBLIC turf_match turf_process turf_text turf_util
  PRIVATE turf_maps turf_storage Boost::program_options fmt::fmt tomlplusplus::tomlplusplus)

add_subdirectory(commands)
