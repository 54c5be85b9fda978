# The assembler reads the files itself, so an edit to one costs a moment's build.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/bot/* ${PROJECT_SOURCE_DIR}/engine/* ${PROJECT_SOURCE_DIR}/arena/report/html/web/*)
list(FILTER embedded INCLUDE REGEX "/[^./][^/]*\\.(cpp|hpp|h|inc|html|css|js)$")

find_file(TURF_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js DOC "Chart.js 3, for the pages")
if(NOT TURF_CHART_JS)
  message(FATAL_ERROR "Chart.js 3 is missing. Install libjs-chart.js, or run `npm install chart.js@3` and "
    "pass -DTURF_CHART_JS=$PWD/node_modules/chart.js/dist/chart.min.js")
endif()

set(embedded_paths)
foreach(name IN LISTS embedded ITEMS NOTICES chart.js)
  set(path ${PROJECT_SOURCE_DIR}/${name})
  if(name STREQUAL "chart.js")
    set(path ${TURF_CHART_JS})
  endif()
  list(LENGTH embedded_paths number)
  set(symbol turfEmbedded${number})
  list(APPEND embedded_paths ${path})
  string(APPEND embed_statements "TURF_EMBED(${symbol}, \"${path}\")\n")
  string(APPEND embed_entries "      {\"${name}\", {${symbol}Start, size_t(${symbol}End - ${symbol}Start)}},\n")
endforeach()
configure_file(embedded.cpp.in embedded.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp PROPERTIES
  OBJECT_DEPENDS "${embedded_paths}" COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
target_sources(turf_util PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
