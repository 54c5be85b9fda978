# Writes HEADER, with one digest of all the SOURCES.
foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} digest)
  string(APPEND digests "${source} ${digest}\n")
endforeach()
string(SHA256 digest "${digests}")
file(WRITE ${HEADER} "#pragma once\nconstexpr const char* kBuiltinSourcesDigest = \"${digest}\";\n")
