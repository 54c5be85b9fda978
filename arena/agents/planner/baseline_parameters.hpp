// The parameters of @planner: those of the submitted planner, and those of the stages that it adds.
#pragma once

#include "bot/planner/parameters.hpp"

namespace turf {

struct BaselineParameters : PlannerParameters {
#define TURF_PARAMETER(type, identifier, name, defaultValue, minimum, maximum, description) \
  type identifier = defaultValue;
#include "arena/agents/planner/baseline_parameters.inc"
#undef TURF_PARAMETER
};

}  // namespace turf
