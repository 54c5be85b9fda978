#include "arena/agents/planner/matching.hpp"

#include <algorithm>

namespace turf {
namespace {

constexpr int kNoGroup = -1;

// For each target, the minimum-cost augmenting path that adds one group to it by reassigning matched groups.
// Computed by Bellman-Ford relaxation.
struct AugmentingPaths {
  TargetCosts cost{};
  std::array<int, kMaxTargets> predecessorGroup{};
};

AugmentingPaths findAugmentingPaths(const AssignmentProblem& assignment, const TargetIndices& targetIndices) {
  // Prevents rounding errors from creating a negative cycle.
  constexpr float kMinImprovement = 0.01F;
  AugmentingPaths paths;
  paths.cost = assignment.costs[targetIndices.size()];
  paths.predecessorGroup.fill(kNoGroup);
  bool improved = true;
  for (int round = 0; round < targetIndices.size() && improved; ++round) {
    improved = false;
    for (int group = 0; group < targetIndices.size(); ++group) {
      const TargetCosts& groupCosts = assignment.costs[group];
      const float baseCost = paths.cost[targetIndices[group]] - groupCosts[targetIndices[group]];
      for (int target = 0; target < assignment.targetCount; ++target) {
        if (baseCost + groupCosts[target] > paths.cost[target] - kMinImprovement) continue;
        paths.cost[target] = baseCost + groupCosts[target];
        paths.predecessorGroup[target] = group;
        improved = true;
      }
    }
  }
  return paths;
}

}  // namespace

// Successive shortest paths algorithm, adding one robot group per iteration.
TargetIndices solveMinCostMatching(const AssignmentProblem& assignment, const TargetCosts& extraCosts) {
  TargetCosts addedCosts = extraCosts;
  TargetIndices targetIndices;
  while (targetIndices.size() < assignment.costs.size()) {
    AugmentingPaths paths = findAugmentingPaths(assignment, targetIndices);
    int target = 0;
    for (int candidate = 1; candidate < assignment.targetCount; ++candidate) {
      if (paths.cost[candidate] + addedCosts[candidate] < paths.cost[target] + addedCosts[target])
        target = candidate;
    }
    addedCosts[target] += assignment.congestionCost[target][target];
    for (int group = paths.predecessorGroup[target]; group != kNoGroup;
         group = paths.predecessorGroup[target]) {
      paths.predecessorGroup[target] = kNoGroup;
      std::swap(target, targetIndices[group]);
    }
    targetIndices.push(target);
  }
  return targetIndices;
}

float computeGroupCost(const AssignmentProblem& assignment, const TargetIndices& targetIndices, int group) {
  const int target = targetIndices[group];
  float costIncrease = -assignment.congestionCost[target][target];
  for (int otherTarget : targetIndices) costIncrease += assignment.congestionCost[target][otherTarget];
  return assignment.costs[group][target] + costIncrease / 2;
}

}  // namespace turf
