#include "bot/network/observation.hpp"

#include "bot/network/features.hpp"
#include "bot/planner/fill.hpp"

namespace turf {

Observation::Observation(const State& view)
    : state(view), matterBudget(view.matter[kMe]), territory(view), decidedTiles(view.owned) {
  if (state.isTerminal()) return;
  activeArea = territory.getMutuallyReachable().floodFill(state.getPassableTiles());
  for (int seat = 0; seat < kSeatCount; ++seat)
    decidedTiles[seat] = (territory.reachable[seat] & territory.permanentTiles) - activeArea;
  if (!activeArea.hasAny()) return;

  const int tileCount = activeArea.countCells();
  nodeIndex.fill(static_cast<int16_t>(tileCount));
  cells.reserve(tileCount);
  for (Cell cell : activeArea) {
    nodeIndex[cell] = static_cast<int16_t>(getTileCount());
    cells.push_back(cell);
  }
  adjacency.resize(tileCount);
  for (int tile = 0; tile < tileCount; ++tile) {
    for (int direction = 0; direction < kDirectionCount; ++direction)
      adjacency[tile][direction] = nodeIndex[cells[tile] + kDirectionOffsets[direction]];
  }
  features = extractFeatures(*this);
}

Orders Observation::planFillOrders() {
  Orders orders;
  // The leader wins if the game ends now, so it saves its matter for the active area.
  const SpendingPolicy spending = state.countTiles(kMe) > state.countTiles(kOpponent)
                                      ? SpendingPolicy::kIslandsOnly
                                      : SpendingPolicy::kWhenUrgent;
  matterBudget -=
      planSealedAreaFill(state, PassabilityMap(state, territory), activeArea, matterBudget, spending, orders);
  return orders;
}

}  // namespace turf
