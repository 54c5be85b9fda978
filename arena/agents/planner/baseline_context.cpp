#include "arena/agents/planner/baseline_context.hpp"

#include <algorithm>

#include "arena/agents/planner/matching.hpp"

namespace turf {

BaselineContext::BaselineContext(const State& initialState, const BaselineParameters& plannerParameters,
                                 Random& generator)
    : PlanningContext(initialState, plannerParameters, generator), baselineParameters(plannerParameters) {
  if (state.turn < baselineParameters.noAttackTurnCount) forbiddenTiles = state.owned[kOpponent];
}

MovementPlan BaselineContext::selectMovementPlan(const MovementPlanner& movementPlanner) {
  const AssignmentProblem& assignment = movementPlanner.getAssignment();
  const float noise = baselineParameters.repeatCount > 0 ? parameters.noise : 0;
  MovementPlan best;
  float bestCost = 0;
  for (int repeat = 0; repeat < std::max(1, baselineParameters.repeatCount); ++repeat) {
    TargetCosts extraCosts{};
    for (int target = 0; target < assignment.targetCount && noise > 0; ++target)
      extraCosts[target] = noise * random.nextFloat();
    const TargetIndices targetIndices = baselineParameters.useMinCostMatching
                                            ? solveMinCostMatching(assignment, extraCosts)
                                            : assignment.solveGreedy(extraCosts);
    const MovementPlan movementPlan = movementPlanner.routeGroups(targetIndices, noise);
    float cost = 0;
    for (int group = targetIndices.size() - 1; group >= 0; --group)
      cost = cost + computeGroupCost(assignment, targetIndices, group) - movementPlan.pathGains[group];
    if (repeat > 0 && cost >= bestCost) continue;
    best = movementPlan;
    bestCost = cost;
  }
  moveAssignments.append_range(best.moveAssignments);
  return best;
}

}  // namespace turf
