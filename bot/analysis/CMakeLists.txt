turf_add_library(turf_analysis HOT
  SOURCES economy.cpp front_line.cpp passability_map.cpp territory.cpp voronoi_partition.cpp
  PUBLIC turf_engine)
