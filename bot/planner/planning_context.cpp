#include "bot/planner/planning_context.hpp"

#include <algorithm>
#include <cmath>

#include "bot/analysis/economy.hpp"
#include "bot/analysis/voronoi_partition.hpp"
#include "engine/route.hpp"

namespace turf {

PlanningContext::PlanningContext(const State& initialState, const PlannerParameters& plannerParameters,
                                 Random& generator)
    : parameters(plannerParameters),
      random(generator),
      state(initialState),
      territory(state),
      passability(state, territory),
      frontLine(state, territory),
      activeArea(computeActiveArea(state, territory)),
      materialLead(computeMaterial(state, kMe) - computeMaterial(state, kOpponent)),
      orderBuilder(state) {
  constexpr float kLeadScale = 5;
  const auto margin = static_cast<float>(VoronoiPartition::predictMargin(state, passability));
  normalizedTileLead = margin / (std::abs(margin) + kLeadScale);
}

void PlanningContext::buildRecycler(Cell site) {
  orderBuilder.cancelOrdersTo(site);
  orderBuilder.matter -= kPurchaseCost;
  orders.addBuild(site);
  materialLead +=
      static_cast<float>(computeRecyclerYield(state, territory, kMe, site).matter - kPurchaseCost) /
      kPurchaseCost;
  passability.addRecycler(state, site);
  state.recyclers.set(site);
  territory = Territory(state);
  frontLine = FrontLine(state, territory);
  distanceCache_.clear();
  tempoValueCache_.clear();
}

bool PlanningContext::canBuild(Cell site) const {
  for (Cell next : getNeighbors(site)) {
    if (state.scrap[next] != 1) continue;
    if (orderBuilder.arrivalCounts[next] + state.getRobotCount(kMe, next) > 0) return false;
    // The referee could redirect a robot whose attack is blocked onto `next`, which turns to grass.
    for (Cell from : getNeighbors(next)) {
      for (int direction = 0; direction < kDirectionCount; ++direction) {
        if (orderBuilder.moveCounts[from][direction] > 0 &&
            state.getBuildableTiles(kOpponent).contains(from + kDirectionOffsets[direction]))
          return false;
      }
    }
  }
  return orderBuilder.countAffordablePurchases() > 0 && state.getBuildableTiles(kMe).contains(site);
}

Bitboard PlanningContext::findDestinations(Cell from) const {
  const Bitboard neighborhood = Bitboard::fromCell(from).dilate();
  Bitboard openTiles = (neighborhood & passability.getPassableNextTurn()) - forbiddenTiles;
  if (passability.getPassableNextTurn().contains(from)) openTiles -= reservedSites;
  const Bitboard expiringTiles =
      (neighborhood & state.getPassableTiles()) - passability.getPassableNextTurn();
  if (!parameters.avoidBlockedMoveLoss || !expiringTiles.hasAny()) return openTiles;
  // If the opponent blocks a move with a recycler, the robot either stays or is redirected by the referee
  // toward a more central neighbor of the recycler. In both cases it can end on a tile that turns to grass.
  Bitboard blockSafeTiles = openTiles;
  for (Cell to : openTiles& state.getBuildableTiles(kOpponent)) {
    for (Cell next : Bitboard::fromCell(to).getAdjacent() & state.getPassableTiles()) {
      if (expiringTiles.contains(from) ||
          getCenterDistanceKey(state, next) < getCenterDistanceKey(state, from))
        blockSafeTiles.clear(to);
    }
  }
  return blockSafeTiles.hasAny() || !expiringTiles.contains(from) ? blockSafeTiles : openTiles;
}

const DistanceMap& PlanningContext::getDistancesFrom(Cell origin) const {
  const auto [entry, isNew] = distanceCache_.try_emplace(origin);
  if (isNew) {
    const Bitboard start = origin == kNoCell ? (state.owned[kMe] & activeArea) - reservedSites
                           : state.owned[kMe].contains(origin) ? findDestinations(origin)
                                                               : Bitboard::fromCell(origin).dilate();
    entry->second = passability.computeDistances({}, start);
  }
  return entry->second;
}

float PlanningContext::computeLeadValue(float extraMaterial, float boundarySize) const {
  const MaterialModel model = {parameters.plateauPerTile, parameters.plateauPerSquare, parameters.leadBase,
                               parameters.leadPerTile, parameters.leadPerTurn};
  return model.predictTileMargin(materialLead + parameters.leadBias + extraMaterial, boundarySize,
                                 frontLine.turnsUntilContact);
}

float PlanningContext::computeTilesAtRisk(int defender, Cell cell) const {
  const Bitboard& permanentTiles = passability.getPermanentTiles();
  const Bitboard defenderTiles = permanentTiles & state.owned[defender];
  const Bitboard attackerTiles = permanentTiles & state.owned[1 - defender];
  Bitboard openTiles =
      state.getPassableTiles() - territory.reachedFirst[1 - defender] - state.getStackTiles(defender);
  Bitboard frontier = Bitboard::fromCell(cell);
  float total = permanentTiles.contains(cell) ? parameters.riskSelf : 0;
  float weight = 1;
  for (int stepCount = 1; stepCount <= parameters.riskDepth && frontier.hasAny(); ++stepCount) {
    openTiles -= frontier;
    frontier = frontier.getAdjacent() & openTiles & passability.getPassableAfter(stepCount + 1);
    const auto countFrontierTiles = [&](const Bitboard& tiles) {
      return static_cast<float>((frontier & tiles).countCells());
    };
    total += weight *
             (countFrontierTiles(defenderTiles) +
              parameters.riskAttackerOwned * countFrontierTiles(attackerTiles) +
              parameters.riskNeutral * countFrontierTiles(permanentTiles - defenderTiles - attackerTiles) +
              parameters.riskExpiring * countFrontierTiles(frontier - permanentTiles));
    weight *= parameters.riskDecay;
  }
  return total;
}

float PlanningContext::computeTempoValue(Cell cell) const {
  const auto computeSeatMargin = [&](int seat) {
    return VoronoiPartition::predictMargin(
        state, passability, {seat, cell, std::max<int>(1, territory.arrivalTurns[seat][cell])});
  };
  const auto [entry, isNew] = tempoValueCache_.try_emplace(cell);
  // Take the square root, because a robot captures far fewer tiles than it reaches first.
  if (isNew)
    entry->second =
        std::sqrt(static_cast<float>(std::max(0, computeSeatMargin(kMe) - computeSeatMargin(kOpponent))));
  return entry->second;
}

Bitboard PlanningContext::findTilesWithin(int stepCount, Cell cell) const {
  Bitboard tiles = Bitboard::fromCell(cell).dilate();
  for (; stepCount > 1; --stepCount) tiles = (tiles & passability.getPassableNextTurn()).dilate();
  return tiles & state.land;
}

float PlanningContext::countNeighborsIn(Cell cell, const Bitboard& tiles) {
  float count = 0;
  for (Cell next : getNeighbors(cell)) count += tiles.contains(next) ? 1 : 0;
  return count;
}

float PlanningContext::computeSiteQuality(int seat, Cell cell) const {
  const RecyclerYield recyclerYield = computeRecyclerYield(state, territory, seat, cell);
  const int netTileLoss = recyclerYield.destroyedTiles.countCells() -
                          2 * (recyclerYield.destroyedTiles & state.owned[1 - seat]).countCells();
  return parameters.siteMatter * static_cast<float>(recyclerYield.matter) / kPurchaseCost -
         static_cast<float>(netTileLoss);
}

}  // namespace turf
