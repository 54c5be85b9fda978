#include "bot/planner/fill.hpp"

namespace turf {
namespace {

class RegionFiller {
 public:
  RegionFiller(const State& state, const PassabilityMap& passability, const Bitboard& area, int matter,
               Orders& orders)
      : passability_(passability),
        orders_(orders),
        unmovedCounts_(state.robots),
        stacks_(state.getStackTiles(kMe) & area),
        sites_(state.owned[kMe] & area & passability.getPassableNextTurn()),
        matter_(matter) {}

  // Orders the first step of the shortest path from any robot to `goals`. Returns the goal, or kNoCell if
  // none is reachable.
  Cell sendNearestRobot(const Bitboard& goals, bool allowSpawn) {
    const DistanceMap map = passability_.computeDistances(
        stacks_, allowSpawn && matter_ >= kPurchaseCost ? sites_ : Bitboard(), goals);
    if (!map.nearestGoals.hasAny()) return kNoCell;
    Cell step = map.nearestGoals.getFirstCell();
    while (map.distances[step] > 1) step = map.findPredecessor(step);
    const Cell origin = map.findPredecessor(step);
    if (origin == kNoCell) {
      orders_.addSpawn(step, 1);
      matter_ -= kPurchaseCost;
    } else {
      orders_.addMove(origin, step, 1);
      if (--unmovedCounts_[origin] == 0) stacks_.clear(origin);
    }
    return map.nearestGoals.getFirstCell();
  }

  void evacuateExpiringTiles() {
    for (Cell cell : stacks_ - passability_.getPassableNextTurn()) {
      const Bitboard exits = Bitboard::fromCell(cell).getAdjacent() & passability_.getPassableNextTurn();
      if (exits.hasAny()) orders_.addMove(cell, exits.getFirstCell(), unmovedCounts_[cell]);
    }
  }

  int getMatter() const { return matter_; }

 private:
  const PassabilityMap& passability_;
  Orders& orders_;
  CellArray<int16_t> unmovedCounts_;
  Bitboard stacks_;
  Bitboard sites_;
  int matter_;
};

}  // namespace

Bitboard findIslands(const State& state, const PassabilityMap& passability, const Bitboard& area) {
  const Bitboard permanentTiles = passability.getPermanentTiles() & area;
  return permanentTiles - (permanentTiles & state.owned[kMe]).floodFill(permanentTiles);
}

int planSealedAreaFill(const State& state, const PassabilityMap& passability, const Bitboard& activeArea,
                       int matter, SpendingPolicy spendingPolicy, Orders& orders) {
  const Bitboard area =
      (state.getSpawnableTiles(kMe) - activeArea).floodFill(passability.getPassableNextTurn() - activeArea);
  if (!area.hasAny()) return 0;
  RegionFiller filler(state, passability, area, matter, orders);

  // Capturing one tile per island is sufficient, since robots can be spawned there later. Process the islands
  // in decreasing order of size.
  Bitboard islands = findIslands(state, passability, area);
  Bitboard targetTiles = (area & passability.getPermanentTiles()) - state.owned[kMe];
  while (islands.hasAny()) {
    Bitboard largest;
    for (Bitboard remaining = islands; remaining.hasAny();) {
      const Bitboard island = remaining.popComponent();
      if (island.countCells() > largest.countCells()) largest = island;
    }
    Cell goal = filler.sendNearestRobot(largest, false);
    if (goal == kNoCell) goal = filler.sendNearestRobot(largest, true);
    targetTiles.clear(goal);
    islands -= largest;
  }

  const bool allowSpawn =
      spendingPolicy == SpendingPolicy::kUnrestricted ||
      (spendingPolicy == SpendingPolicy::kWhenUrgent && isFillUrgent(state, targetTiles.countCells()));
  while (targetTiles.hasAny()) {
    const Cell goal = filler.sendNearestRobot(targetTiles, allowSpawn);
    if (goal == kNoCell) break;
    targetTiles.clear(goal);
  }
  filler.evacuateExpiringTiles();
  return matter - filler.getMatter();
}

}  // namespace turf
