// Defines reflection for the struct TURF_PARAMETER_STRUCT, whose members the X-macro file TURF_PARAMETER_FILE
// declares. Define both macros, then include this file in namespace turf. It undefines them.

// Calls visitor(name, member, minimum, maximum, description) for each parameter, in declaration order.
template <class Visitor>
void forEachParameter(TURF_PARAMETER_STRUCT& parameters, Visitor visitor) {
#define TURF_PARAMETER(type, identifier, name, defaultValue, minimum, maximum, description) \
  visitor(name, parameters.identifier, minimum, maximum, description);
#include TURF_PARAMETER_FILE
#undef TURF_PARAMETER
}

// Returns the declaring file, relative to the repository root.
constexpr const char* getParameterFile(const TURF_PARAMETER_STRUCT& /*parameters*/) {
  return TURF_PARAMETER_FILE;
}

#undef TURF_PARAMETER_FILE
#undef TURF_PARAMETER_STRUCT
