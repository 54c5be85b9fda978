turf_add_library(turf_region_analysis HOT
  SOURCES regions.cpp
  PUBLIC turf_analysis)
