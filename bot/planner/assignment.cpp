#include "bot/planner/assignment.hpp"

#include <algorithm>
#include <cstdlib>

namespace turf {

AssignmentProblem::AssignmentProblem(const Targets& targets, float neighborFactor)
    : targetCount(targets.size()) {
  // Cap the congestion between neighbors, so that a single-robot target does not also penalize adjacent
  // targets.
  constexpr float kMaxNeighborCongestion = 8;
  for (int first = 0; first < targetCount; ++first) {
    congestionCost[first][first] = targets[first].congestionCost;
    for (int second = 0; second < first; ++second) {
      const int cellOffset = std::abs(targets[first].cell - targets[second].cell);
      const bool isAdjacent = cellOffset == 1 || std::abs(cellOffset - kStride) <= 1;
      congestionCost[first][second] = congestionCost[second][first] =
          isAdjacent ? neighborFactor * std::min({targets[first].congestionCost,
                                                  targets[second].congestionCost, kMaxNeighborCongestion})
                     : 0;
    }
  }
}

TargetIndices AssignmentProblem::solveGreedy(const TargetCosts& extraCosts) const {
  TargetCosts addedCosts = extraCosts;
  const auto findCheapestTarget = [&](int group) {
    int best = 0;
    for (int target = 1; target < targetCount; ++target) {
      if (costs[group][target] + addedCosts[target] < costs[group][best] + addedCosts[best]) best = target;
    }
    return best;
  };
  TargetIndices targetIndices;
  TargetIndices unassignedGroups;
  for (int group = 0; group < costs.size(); ++group) {
    targetIndices.push(findCheapestTarget(group));
    unassignedGroups.push(group);
  }
  const auto getCost = [&](int group) {
    return costs[group][targetIndices[group]] + addedCosts[targetIndices[group]];
  };
  while (!unassignedGroups.empty()) {
    int& next = *std::min_element(unassignedGroups.begin(), unassignedGroups.end(),
                                  [&](int first, int second) { return getCost(first) < getCost(second); });
    const TargetCosts& costIncrease = congestionCost[targetIndices[next]];
    next = unassignedGroups.pop();
    for (int target = 0; target < targetCount; ++target) addedCosts[target] += costIncrease[target];
    for (int group : unassignedGroups) {
      if (costIncrease[targetIndices[group]] != 0) targetIndices[group] = findCheapestTarget(group);
    }
  }
  return targetIndices;
}

}  // namespace turf
