// The search parameters, generated from parameters.inc.
#pragma once

namespace turf {

struct SearchParameters {
#define TURF_PARAMETER(type, identifier, name, defaultValue, minimum, maximum, description) \
  type identifier = defaultValue;
#include "bot/search/parameters.inc"
#undef TURF_PARAMETER
};

}  // namespace turf
