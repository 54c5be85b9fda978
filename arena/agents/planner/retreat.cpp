#include "arena/agents/planner/retreat.hpp"

#include <algorithm>
#include <tuple>

namespace turf {
namespace {

// Returns the line adjacent to `opponentArea`, which contains the opponent's tiles and those abandoned to it.
DefenseLine computeDefenseLine(const BaselineContext& context, const Region& region,
                               const Bitboard& opponentArea, int distance) {
  const Bitboard ownArea = (region.tiles & context.passability.getPassableNextTurn()) - opponentArea;
  DefenseLine line;
  line.tiles = ownArea & opponentArea.getAdjacent();
  // Abandon line tiles that have no interior neighbor to protect.
  if (distance > 0) line.tiles &= (ownArea - line.tiles).getAdjacent();
  line.abandonedTiles = (opponentArea.dilate() & region.tiles) - line.tiles;
  line.attackTileCount =
      (line.tiles.getAdjacent() & line.abandonedTiles & context.passability.getPassableNextTurn())
          .countCells();
  line.distance = distance;

  const Bitboard opponentStacks = context.state.getStackTiles(kOpponent);
  const Bitboard connectedTiles = line.tiles.floodFill(region.tiles - opponentStacks);
  const Bitboard disconnectedStacks = (context.state.getStackTiles(kMe) & region.tiles) - connectedTiles;
  line.blockerCount = (disconnectedStacks.floodFill(region.tiles - opponentStacks).getAdjacent() &
                       opponentStacks & connectedTiles.getAdjacent())
                          .countCells();
  return line;
}

// Returns the reduction in the tile value of the opponent's material lead behind the shorter `line`, minus
// the weighted count of abandoned tiles.
float computeRetreatGain(const BaselineContext& context, const DefenseLine& line,
                         const DefenseLine& currentLine) {
  const float boundarySize = context.frontLine.boundarySize;
  const auto boundaryReduction = static_cast<float>(currentLine.tiles.countCells() - line.tiles.countCells());
  const int lostTileCount =
      ((line.abandonedTiles - currentLine.abandonedTiles) & context.passability.getPermanentTiles())
          .countCells();
  const float deficit = -context.baselineParameters.leadBias;
  return context.computeLeadValue(deficit, std::max(0.F, boundarySize - boundaryReduction)) -
         context.computeLeadValue(deficit, boundarySize) -
         context.baselineParameters.retreatAbandonedWeight * static_cast<float>(lostTileCount);
}

// Hysteresis: an unbreached line is kept until reviewTurn, and after it while materialLead is negative.
bool shouldKeepLine(const BaselineContext& context) {
  const Bitboard& chokeTiles = context.retreatState.chokeTiles;
  const bool isBreached = (context.state.getStackTiles(kOpponent) & chokeTiles).hasAny() ||
                          !(chokeTiles & context.passability.getPassableNextTurn()).hasAny();
  return !isBreached && (context.state.turn < context.retreatState.reviewTurn || context.materialLead < 0);
}

}  // namespace

int computeThreatLevel(const BaselineContext& context, Cell stack) {
  constexpr int kThreatRangeTurns = 3;
  const DistanceMap& distanceMap = context.getDistancesFrom(stack);
  bool isInRange = false;
  int defenderCount = 0;
  for (Cell cell : context.state.getSpawnableTiles(kMe)) {
    isInRange = isInRange || distanceMap.distances[cell] <= kThreatRangeTurns;
    if (distanceMap.distances[cell] < kThreatRangeTurns) defenderCount += context.state.robots[cell];
  }
  const int robotCount = context.state.robots[stack];
  return !isInRange                            ? 0
         : robotCount <= defenderCount         ? 1
         : robotCount <= 2 * defenderCount + 1 ? 2
                                               : kMaxThreatLevel;
}

bool DefenseLine::isBetterThan(const DefenseLine& otherLine) const {
  return std::tie(blockerCount, attackTileCount, distance) <
         std::tie(otherLine.blockerCount, otherLine.attackTileCount, otherLine.distance);
}

std::optional<DefenseLine> findChokePoint(const BaselineContext& context, const Region& region) {
  const BaselineParameters& parameters = context.baselineParameters;
  int threat = 0;
  for (Cell stack :
       OpponentStackClasses(context.state, context.territory, context.passability).incoming & region.tiles) {
    threat += computeThreatLevel(context, stack);
  }
  Bitboard opponentArea =
      (context.territory.reachedFirst[kOpponent] | context.state.owned[kOpponent]) & region.tiles;
  const DefenseLine currentLine = computeDefenseLine(context, region, opponentArea, 0);
  if (threat <= parameters.retreatThreatThreshold || currentLine.attackTileCount <= 1) return std::nullopt;

  DefenseLine best = currentLine;
  for (int distance = 1; distance <= parameters.retreatDepth; ++distance) {
    opponentArea = opponentArea.dilate() & region.tiles;
    const DefenseLine line = computeDefenseLine(context, region, opponentArea, distance);
    if (!line.tiles.hasAny()) break;
    if (line.attackTileCount > parameters.retreatMaxAttackTiles ||
        computeRetreatGain(context, line, currentLine) < parameters.retreatMinGain)
      continue;
    if (line.isBetterThan(best)) best = line;
    if (best.blockerCount == 0 && best.attackTileCount <= 1) break;
  }
  return best.distance > 0 ? std::optional(best) : std::nullopt;
}

void updateRetreatState(BaselineContext& context) {
  if (!context.baselineParameters.enableRetreat) return;
  RetreatState& retreatState = context.retreatState;
  if (!shouldKeepLine(context)) {
    retreatState = {};
    for (const Region& region : findRegions(context.state, context.frontLine, context.activeArea)) {
      if (const std::optional<DefenseLine> line = findChokePoint(context, region)) {
        retreatState = {retreatState.chokeTiles | line->tiles,
                        retreatState.abandonedTiles | line->abandonedTiles,
                        context.state.turn + context.baselineParameters.retreatTurnCount};
      }
    }
  }
  context.chokeTiles = retreatState.chokeTiles;
  context.abandonedTiles = retreatState.abandonedTiles;
}

}  // namespace turf
