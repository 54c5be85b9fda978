#include "bot/analysis/territory.hpp"

#include <algorithm>

namespace turf {
namespace {

// A tile loses 1 scrap per turn while any recycler is in range, and a recycler exists until its own tile has
// no scrap left.
bool becomesGrass(const State& state, Cell cell) {
  for (Cell next : getNeighbors(cell)) {
    if (state.recyclers.contains(next) && state.scrap[next] >= state.scrap[cell]) return true;
  }
  return state.recyclers.contains(cell);
}

}  // namespace

Territory::Territory(const State& state) : permanentTiles(state.land) {
  for (Cell cell = 0; cell < kCellCount; ++cell)
    turnsUntilGrass[cell] = state.scrap[cell] > 0 ? kInfiniteTurns : 0;
  std::array<Bitboard, kMaxScrap + 1> removedAtTurn;
  for (Cell cell : state.recyclers.dilate() & state.land) {
    if (!becomesGrass(state, cell)) continue;
    turnsUntilGrass[cell] = state.scrap[cell];
    permanentTiles.clear(cell);
    removedAtTurn[turnsUntilGrass[cell]].set(cell);
  }

  for (int seat = 0; seat < kSeatCount; ++seat) arrivalTurns[seat].fill(kInfiniteTurns);
  Bitboard openTiles = state.getPassableTiles();
  std::array<Bitboard, kSeatCount> frontier = {state.getStackTiles(0), state.getStackTiles(1)};
  for (int turnCount = 0; turnCount <= 1 || (frontier[0] | frontier[1]).hasAny(); ++turnCount) {
    if (turnCount <= kMaxScrap) openTiles -= removedAtTurn[turnCount];
    for (int seat = 0; seat < kSeatCount; ++seat) {
      if (turnCount > 0) frontier[seat] = frontier[seat].getAdjacent();
      if (turnCount == 1) frontier[seat] |= state.owned[seat];
      frontier[seat] = (frontier[seat] & openTiles) - reachable[seat];
      reachable[seat] |= frontier[seat];
      for (Cell cell : frontier[seat])
        arrivalTurns[seat][cell] = static_cast<uint8_t>(std::min(turnCount, kInfiniteTurns - 1));
    }
    contested |= frontier[0] & frontier[1];
    for (int seat = 0; seat < kSeatCount; ++seat) reachedFirst[seat] |= frontier[seat] - reachable[1 - seat];
  }
}

}  // namespace turf
