turf_add_library(turf_bundle COLD
  SOURCES amalgamation.cpp assembly.cpp bundle.cpp compiler.cpp declarations.cpp file_scope.cpp identifiers.cpp
    minify_identifiers.cpp prune.cpp simplify.cpp sources.cpp tokens.cpp type_aliases.cpp verification.cpp weights_fitting.cpp
    weights_source.cpp
  PUBLIC turf_network
  PRIVATE turf_maps turf_process turf_referee turf_text turf_train turf_util Boost::headers fmt::fmt)
