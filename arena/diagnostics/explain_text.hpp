// Text output of `turf explain`: the planner's analysis and orders for one turn.
#pragma once

#include <string>

#include "arena/agents/planner/lookahead.hpp"

namespace turf {

// `state` is the recorded position, before toPerspective. The planner plays `seat`.
std::string formatExplanation(const State& state, int seat, const PlannerVariant& variant);

}  // namespace turf
