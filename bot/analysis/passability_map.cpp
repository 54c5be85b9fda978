#include "bot/analysis/passability_map.hpp"

#include <algorithm>

namespace turf {

PassabilityMap::PassabilityMap(const State& state, const Territory& territory)
    : remainingTurnCount_(std::max(1, kMaxTurns - state.turn)) {
  passableByTurn_.fill(state.getPassableTiles());
  for (Cell cell : state.getPassableTiles() - territory.permanentTiles)
    markImpassableFrom(territory.turnsUntilGrass[cell], cell);
}

void PassabilityMap::markImpassableFrom(int turnCount, Cell cell) {
  if (turnCount > remainingTurnCount_) return;
  for (; turnCount <= kMaxScrap; ++turnCount) passableByTurn_[turnCount].clear(cell);
}

void PassabilityMap::addRecycler(const State& state, Cell site) {
  markImpassableFrom(0, site);
  for (Cell next : getNeighbors(site)) {
    if (state.scrap[next] <= state.scrap[site]) markImpassableFrom(state.scrap[next], next);
  }
}

DistanceMap PassabilityMap::computeDistances(const Bitboard& stacks, const Bitboard& spawns,
                                             const Bitboard& goals) const {
  DistanceMap map;
  map.distances.fill(kInfiniteTurns);
  Bitboard reached;
  Bitboard frontier = stacks;
  for (int turnCount = 0; turnCount < kInfiniteTurns && (turnCount == 0 || frontier.hasAny()); ++turnCount) {
    for (Cell cell : frontier) map.distances[cell] = static_cast<uint8_t>(turnCount);
    map.nearestGoals = frontier & goals;
    if (map.nearestGoals.hasAny()) break;
    reached |= frontier;
    frontier = frontier.getAdjacent();
    if (turnCount == 0) frontier |= spawns;
    frontier = (frontier & getPassableAfter(turnCount + 1)) - reached;
  }
  return map;
}

Bitboard computeActiveArea(const State& state, const Territory& territory) {
  Bitboard passableNextTurn = state.getPassableTiles();
  for (Cell cell : state.getPassableTiles() - territory.permanentTiles) {
    if (territory.turnsUntilGrass[cell] == 1) passableNextTurn.clear(cell);
  }
  // Dilate, because a robot on a tile that turns to grass this turn can still move into the area.
  return territory.getMutuallyReachable().floodFill(passableNextTurn).dilate() & state.getPassableTiles();
}

}  // namespace turf
