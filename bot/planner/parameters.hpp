// The planner's parameters, each declared once in an X-macro .inc file.
#pragma once

#include "engine/random.hpp"

namespace turf {

struct PlannerParameters {
#define TURF_PARAMETER(type, identifier, name, defaultValue, minimum, maximum, description) \
  type identifier = defaultValue;
#include "bot/planner/parameters.inc"
#undef TURF_PARAMETER
};

// Adds to each float parameter a uniform random value of up to `noise` times its range, and clamps it to that
// range.
void perturbWeights(PlannerParameters& parameters, float noise, Random& random);

}  // namespace turf
