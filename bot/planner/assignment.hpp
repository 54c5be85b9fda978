// The assignment problem of robot groups to targets, with congestion costs.
#pragma once

#include "bot/planner/targets.hpp"

namespace turf {

constexpr int kMaxRobotGroups = 48;
constexpr float kUnreachableCost = 1000;

using TargetCosts = std::array<float, kMaxTargets>;
// The index of the assigned target, for each robot group.
using TargetIndices = FixedVector<int, kMaxRobotGroups>;

struct AssignmentProblem {
  // `neighborFactor` is the fraction of a target's congestion cost that applies to the 8 surrounding tiles.
  AssignmentProblem(const Targets& targets, float neighborFactor);

  // Repeatedly commits the (group, target) pair of minimum cost. `extraCosts` is added to each target's cost.
  TargetIndices solveGreedy(const TargetCosts& extraCosts) const;

  int targetCount;
  // Indexed by [group][target]; kUnreachableCost if the group cannot reach the target.
  FixedVector<TargetCosts, kMaxRobotGroups> costs;
  // Element [a][b] is the cost increase of target b for each group assigned to target a.
  std::array<TargetCosts, kMaxTargets> congestionCost;
};

}  // namespace turf
