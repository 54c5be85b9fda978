turf_add_library(turf_maps HOT
  SOURCES generator.cpp java_random.cpp map_file.cpp map_properties.cpp reference_set.cpp summary.cpp
    text_file.cpp
  PUBLIC turf_engine
  PRIVATE turf_referee fmt::fmt OpenSSL::Crypto ZLIB::ZLIB)
