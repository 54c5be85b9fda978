#include "arena/agents/planner/fallback_moves.hpp"

#include "bot/analysis/passability_map.hpp"

namespace turf {

void addFallbackMoves(const State& state, Orders& orders) {
  State stateAfterBuilds = state;
  CellArray<int16_t> remainingRobots = state.robots;
  Bitboard destinationTiles;
  for (const Order& order : orders) {
    if (order.action == Action::kBuild) stateAfterBuilds.recyclers.set(order.to);
    if (order.action == Action::kMove)
      remainingRobots[order.from] = static_cast<int16_t>(remainingRobots[order.from] - order.amount);
    destinationTiles.set(order.to);
  }
  const PassabilityMap passability(stateAfterBuilds, Territory(stateAfterBuilds));
  const Bitboard blockable = state.getBuildableTiles(kOpponent);
  for (const Order& order : Orders(orders)) {
    // If robots remain on the source tile, an unneeded fallback move would move one of them instead.
    if (order.action != Action::kMove || !blockable.contains(order.to) || remainingRobots[order.from] > 0)
      continue;
    Bitboard exits =
        (Bitboard::fromCell(order.from).getAdjacent() & passability.getPassableNextTurn()) - blockable;
    const Bitboard capturableTiles =
        (exits & passability.getPermanentTiles()) - state.owned[kMe] - state.occupied - destinationTiles;
    const bool mustLeave = state.scrap[order.from] == 1;
    if (capturableTiles.hasAny() || !mustLeave) exits = capturableTiles;
    const bool isDefending =
        (Bitboard::fromCell(order.from).getAdjacent() & state.getStackTiles(kOpponent)).hasAny() &&
        !mustLeave;
    if (exits.hasAny() && !isDefending && !orders.isFull())
      orders.addMove(order.from, exits.getFirstCell(), order.amount);
  }
}

}  // namespace turf
