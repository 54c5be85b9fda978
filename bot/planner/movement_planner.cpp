#include "bot/planner/movement_planner.hpp"

#include <algorithm>

namespace turf {

MovementPlanner::MovementPlanner(const PlanningContext& context, float maxCost)
    : context_(context),
      maxCost_(maxCost),
      parameters_(context.parameters),
      targets_(listTargets(context)),
      assignment_(targets_, parameters_.congestionNeighbor),
      gains_(context) {
  constexpr int kTargetGroupCount = 32;
  if (targets_.empty()) return;
  const Bitboard stacks = context.state.getStackTiles(kMe) & context.activeArea;
  int robotCount = context.orderBuilder.countAffordablePurchases();
  for (Cell cell : stacks) robotCount += context.orderBuilder.idleCounts[cell];
  const int groupSize = 1 + robotCount / kTargetGroupCount;
  addGroups(kNoCell, context.orderBuilder.countAffordablePurchases(), groupSize);
  for (Cell cell : stacks) addGroups(cell, context.orderBuilder.idleCounts[cell], groupSize);
}

MovementPlan MovementPlanner::routeGroups(const TargetIndices& targetIndices, float noise) const {
  MovementPlan movementPlan;
  PathGains gains = gains_;
  TargetCosts accumulatedCongestion{};
  // Route spawns last, since they have the most alternative paths.
  for (int index = groups_.size() - 1; index >= 0; --index) {
    const RobotGroup& group = groups_[index];
    const float groupMaxCost = group.origin == kNoCell ? parameters_.spawnMaxCost : maxCost_;
    const int targetIndex = targetIndices[index];
    if (assignment_.costs[index][targetIndex] + accumulatedCongestion[targetIndex] > groupMaxCost) continue;
    accumulatedCongestion[targetIndex] += targets_[targetIndex].congestionCost;
    const Cell target = targets_[targetIndex].cell;
    const Path path = claimPath(context_, context_.getDistancesFrom(group.origin), target, noise, gains);
    movementPlan.pathGains[index] = path.gain;
    movementPlan.moveAssignments.push({group.origin, path.firstTile, target, group.robotCount});
  }
  return movementPlan;
}

void MovementPlanner::addGroups(Cell origin, int robotCount, int groupSize) {
  if (robotCount == 0 || groups_.isFull()) return;
  const DistanceMap& map = context_.getDistancesFrom(origin);
  TargetCosts costs{};
  for (int target = 0; target < targets_.size(); ++target)
    costs[target] = computeTargetCost(targets_[target], map, origin);
  if (*std::min_element(costs.begin(), costs.begin() + targets_.size()) >= kUnreachableCost) return;
  for (; robotCount > 0 && !groups_.isFull(); robotCount -= groupSize) {
    groups_.push({origin, std::min(robotCount, groupSize)});
    assignment_.costs.push(costs);
  }
}

float MovementPlanner::computeTargetCost(const Target& target, const DistanceMap& map, Cell origin) const {
  const int turnCount = map.distances[target.cell];
  if (turnCount == kInfiniteTurns) return kUnreachableCost;
  const int opponentTurnCount = context_.territory.arrivalTurns[kOpponent][target.cell];
  const auto stepCount = static_cast<float>(turnCount);
  float cost = target.cost + stepCount * (origin == kNoCell ? parameters_.spawnStep : parameters_.stepCost) +
               parameters_.delayCost *
                   static_cast<float>(turnCount - context_.territory.arrivalTurns[kMe][target.cell]);
  if (turnCount > 1) cost += parameters_.multiTurnCost;
  if (turnCount > 2) cost += parameters_.longDistanceCost;
  if (turnCount > std::max(opponentTurnCount, 1)) cost += parameters_.lateCost;
  if (turnCount >= opponentTurnCount && target.cell != origin) cost += parameters_.tieCost;

  if (origin == kNoCell && turnCount == 1) {
    cost -= context_.state.occupied.contains(target.cell) ? parameters_.spawnStacked : parameters_.spawnOwn;
  }
  return cost;
}

MovementPlan PlanningContext::selectMovementPlan(const MovementPlanner& movementPlanner) {
  return movementPlanner.routeGroups(movementPlanner.getAssignment().solveGreedy({}), 0);
}

}  // namespace turf
