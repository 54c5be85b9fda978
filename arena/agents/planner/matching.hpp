// Minimum-cost matching of robots to targets: the alternative to AssignmentProblem::solveGreedy.
#pragma once

#include "bot/planner/assignment.hpp"

namespace turf {

// Returns the assignment of minimum total cost. It includes each target's own congestion cost, but not
// congestion between neighbors, which a matching cannot represent.
TargetIndices solveMinCostMatching(const AssignmentProblem& assignment, const TargetCosts& extraCosts);

// Returns the cost of the group's target plus half of its pairwise congestion with the other groups.
float computeGroupCost(const AssignmentProblem& assignment, const TargetIndices& targetIndices, int group);

}  // namespace turf
