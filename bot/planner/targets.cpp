#include "bot/planner/targets.hpp"

#include <algorithm>
#include <cmath>

#include "bot/planner/fill.hpp"

namespace turf {
namespace {

float clampRobotCount(int robotCount) {
  constexpr int kMaxRobotCount = 4;
  return static_cast<float>(std::clamp(robotCount, 0, +kMaxRobotCount));
}

float scoreNeighborhood(const PlanningContext& context, Cell cell) {
  const PlannerParameters& parameters = context.parameters;
  const State& state = context.state;
  const auto countPassableNeighbors = [&](const Bitboard& tiles) {
    return PlanningContext::countNeighborsIn(cell, tiles & context.passability.getPassableNextTurn());
  };
  int robotDeficit = 0;
  for (Cell stack : context.findTilesWithin(3, cell) & state.occupied)
    robotDeficit += state.getRobotCount(kOpponent, stack) - state.getRobotCount(kMe, stack);
  return parameters.targetBalance * (clampRobotCount(robotDeficit) - clampRobotCount(-robotDeficit)) +
         parameters.targetNeighbors * countPassableNeighbors(context.passability.getPermanentTiles()) +
         parameters.targetImpassable * (kDirectionCount - 1 - countPassableNeighbors(state.land)) +
         parameters.targetExposed * countPassableNeighbors(state.getBuildableTiles(kOpponent)) +
         parameters.targetOpen *
             countPassableNeighbors(state.land - state.owned[kMe] - state.owned[kOpponent]) +
         parameters.targetGuard *
             countPassableNeighbors(state.owned[kMe] & state.getSpawnableTiles(kOpponent).getAdjacent());
}

float scoreOpponentTile(const PlanningContext& context, Cell cell) {
  const PlannerParameters& parameters = context.parameters;
  const int robotCount = context.state.robots[cell];
  return (robotCount > 0 ? parameters.targetStack
                         : parameters.targetOpponent +
                               parameters.targetOpponentSite * context.computeSiteQuality(kOpponent, cell)) +
         parameters.targetOpponentTempo * context.computeTempoValue(cell) +
         parameters.targetOutnumber *
             clampRobotCount(context.frontLine.reachableRobotCount[kMe][cell] - robotCount) +
         parameters.targetDefended * clampRobotCount(context.frontLine.reachableRobotCount[kOpponent][cell]);
}

float scoreOwnOrNeutralTile(const PlanningContext& context, Cell cell) {
  const PlannerParameters& parameters = context.parameters;
  int nearbyOpponentCount = 0;
  for (Cell stack : context.findTilesWithin(2, cell))
    nearbyOpponentCount += context.state.getRobotCount(kOpponent, stack);
  float score =
      parameters.targetPressure * clampRobotCount(nearbyOpponentCount) +
      parameters.targetUncovered * clampRobotCount(context.frontLine.reachableRobotCount[kOpponent][cell] -
                                                   context.orderBuilder.arrivalCounts[cell]);
  if (context.territory.reachable[kOpponent].contains(cell)) {
    score += parameters.targetOpponentDistance *
             static_cast<float>(context.territory.arrivalTurns[kOpponent][cell] -
                                context.frontLine.turnsUntilContact);
  }
  const float siteQuality = context.computeSiteQuality(kMe, cell);
  if (context.state.owned[kMe].contains(cell))
    return score + parameters.targetOwnSite * siteQuality +
           parameters.targetOwnTileRisk * context.computeTilesAtRisk(kMe, cell);
  return score + parameters.targetNeutral + parameters.targetNewSite * siteQuality +
         (context.territory.contested.contains(cell) ? parameters.targetTied : 0);
}

float scoreBoundaryTarget(const PlanningContext& context, Cell cell) {
  const PlannerParameters& parameters = context.parameters;
  return parameters.targetOwnRisk * context.computeTilesAtRisk(kMe, cell) +
         parameters.targetOpponentRisk * context.computeTilesAtRisk(kOpponent, cell) +
         parameters.targetTempo * context.computeTempoValue(cell) +
         (context.passability.getPermanentTiles().contains(cell) ? 0 : parameters.targetExpiring) +
         scoreNeighborhood(context, cell) +
         (context.state.owned[kOpponent].contains(cell) ? scoreOpponentTile(context, cell)
                                                        : scoreOwnOrNeutralTile(context, cell));
}

}  // namespace

RowDistance::RowDistance(const State& state) {
  for (Cell cell : state.owned[kMe]) meanRow_ += static_cast<float>(getRow(cell));
  meanRow_ /= static_cast<float>(std::max(1, state.countTiles(kMe)));
}

float RowDistance::getDistance(Cell cell) const {
  return std::abs(static_cast<float>(getRow(cell)) - meanRow_);
}

Targets listTargets(const PlanningContext& context) {
  const PlannerParameters& parameters = context.parameters;
  const State& state = context.state;
  constexpr float kLeadCap = 4;
  const float congestionCost =
      parameters.congestionCost +
      parameters.congestionLead * std::clamp(context.materialLead, -kLeadCap, +kLeadCap) +
      parameters.congestionPerRow * static_cast<float>(state.height);
  const Bitboard reachableTiles =
      context.activeArea & context.passability.getPassableNextTurn() & context.territory.reachable[kMe];
  Targets targets;
  const auto addTarget = [&](Cell cell, float score, float costIncrease) {
    const float assignedRobotWeight =
        parameters.congestionDefender * static_cast<float>(context.orderBuilder.arrivalCounts[cell]);
    if (!targets.isFull()) targets.push({cell, costIncrease * assignedRobotWeight - score, costIncrease});
  };

  Bitboard frontTiles = context.frontLine.boundary;
  if (parameters.enableAttack)
    frontTiles |= state.getStackTiles(kOpponent) & state.getStackTiles(kMe).getAdjacent();
  frontTiles = (frontTiles - context.abandonedTiles) | context.chokeTiles;
  const RowDistance rowDistance(state);
  for (Cell cell : frontTiles& reachableTiles) {
    addTarget(
        cell,
        scoreBoundaryTarget(context, cell) + parameters.targetRowDistance * rowDistance.getDistance(cell),
        congestionCost * (state.owned[kOpponent].contains(cell) ? parameters.congestionAttack
                          : state.owned[kMe].contains(cell)     ? 1
                                                                : parameters.congestionNeutral));
  }

  // Each remaining target needs only one robot.
  constexpr float kSingleRobotCongestion = 40;
  const Bitboard interiorTiles = (reachableTiles & context.passability.getPermanentTiles()) -
                                 context.territory.reachedFirst[kOpponent] - frontTiles -
                                 context.abandonedTiles;
  for (Bitboard islands = findIslands(state, context.passability, context.activeArea) & interiorTiles;
       islands.hasAny();) {
    const Bitboard island = islands.popComponent();
    Cell nearest = island.getFirstCell();
    for (Cell cell : island) {
      if (context.territory.arrivalTurns[kMe][cell] < context.territory.arrivalTurns[kMe][nearest])
        nearest = cell;
    }
    constexpr int kIslandSizeCap = 8;
    addTarget(nearest,
              parameters.targetIsland * static_cast<float>(std::min(island.countCells(), kIslandSizeCap)),
              kSingleRobotCongestion);
  }
  const Bitboard neutral = interiorTiles - state.owned[kMe];
  // The leading seat has no reason to reset the no-progress counter.
  const bool isWinningOnNoProgress = state.countTiles(kMe) > state.countTiles(kOpponent) &&
                                     state.turn + state.noProgressTurnsLeft < kMaxTurns &&
                                     state.noProgressTurnsLeft < kMaxNoProgressTurns / 2;
  const bool isUrgent =
      parameters.handleTurnLimits && !isWinningOnNoProgress && isFillUrgent(state, neutral.countCells());
  if (!parameters.enableFill || (!isUrgent && context.frontLine.turnsUntilContact > 2)) return targets;
  constexpr float kUrgentScore = 8;
  for (Cell cell : neutral&(isUrgent ? neutral : state.getStackTiles(kMe).getAdjacent())) {
    addTarget(cell, isUrgent ? kUrgentScore : parameters.targetFill, kSingleRobotCongestion);
  }
  return targets;
}

}  // namespace turf
