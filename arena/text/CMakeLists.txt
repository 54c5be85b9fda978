turf_add_library(turf_text
  SOURCES parse_value.cpp strings.cpp suggestion.cpp text_table.cpp
  PRIVATE fmt::fmt)
