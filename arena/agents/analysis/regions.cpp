#include "arena/agents/analysis/regions.hpp"

namespace turf {

std::vector<Region> findRegions(const State& state, const FrontLine& frontLine, const Bitboard& activeArea) {
  std::vector<Region> regions;
  for (Bitboard remaining = activeArea; remaining.hasAny();) {
    Region& region = regions.emplace_back();
    region.tiles = remaining.popComponent();
    region.boundary = frontLine.boundary & region.tiles;
    for (Cell cell : region.tiles & state.occupied)
      region.robotCounts[state.getOwner(cell)] += state.robots[cell];
  }
  return regions;
}

OpponentStackClasses::OpponentStackClasses(const State& state, const Territory& territory,
                                           const PassabilityMap& passability)
    : targets(state.getStackTiles(kOpponent) & territory.reachable[kMe]) {
  for (Cell cell : state.getStackTiles(kOpponent)) {
    if (passability.computeDistances(Bitboard::fromCell(cell), {}, state.owned[kMe]).nearestGoals.hasAny())
      incoming.set(cell);
  }
  disconnected = state.getStackTiles(kOpponent) - incoming - targets;
}

}  // namespace turf
