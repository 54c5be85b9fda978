// The front line between the two seats, from the perspective of kMe.
#pragma once

#include "bot/analysis/passability_map.hpp"

namespace turf {

struct FrontLine {
  FrontLine(const State& state, const Territory& territory);

  // Tiles that kMe can reach no later than the opponent and that are adjacent to a tile that the opponent
  // reaches first, plus contested tiles adjacent to a tile that kMe reaches first.
  Bitboard boundary;
  // Weighted length of `boundary`. A tile's weight is below 1 if it, or all its neighbors, will soon be
  // grass.
  float boundarySize = 0;
  // Minimum number of turns until both seats can occupy the same tile; 0 if they cannot.
  int turnsUntilContact = 0;
  // Per seat, the number of robots that can be on each tile after this turn's moves, excluding spawns.
  std::array<CellArray<int16_t>, kSeatCount> reachableRobotCount{};
  // Own tiles that opponent robots can enter this turn.
  Bitboard threatened;
};

// Returns the permanent tiles within `stepCount` steps of an opponent robot on `cell`, excluding `cell`. The
// BFS does not enter own stacks or tiles that the opponent already reaches first.
Bitboard findExposedTiles(const State& state, const Territory& territory, Cell cell, int stepCount);

}  // namespace turf
