// Access to BaselineParameters by name, shared by all planner-based bots.
#pragma once

#include "arena/agents/planner/baseline_parameters.hpp"
#include "arena/agents/registration.hpp"

namespace turf {

// Includes the preset selectors `level` and `persona`.
std::vector<ParameterInfo> listPlannerParameters();
BaselineParameters toBaselineParameters(const Settings& settings);

}  // namespace turf
