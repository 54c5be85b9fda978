// Tile lifetimes, and each seat's arrival times by multi-source BFS.
#pragma once

#include <array>
#include <cstdint>

#include "engine/state.hpp"

namespace turf {

constexpr int kInfiniteTurns = 255;  // sentinel for turnsUntilGrass and arrivalTurns

struct Territory {
  explicit Territory(const State& state);

  // Assumes that no more recyclers are built. 1 means that the tile and its robots are removed at the end of
  // this turn. 0 for grass, kInfiniteTurns for a permanent tile.
  CellArray<uint8_t> turnsUntilGrass{};
  Bitboard permanentTiles;
  // Turns that a seat needs to have a surviving robot on the tile: 0 for its stacks, 1 for its empty tiles
  // (by spawning), kInfiniteTurns if grass disconnects the tile first. The other seat's robots are ignored.
  std::array<CellArray<uint8_t>, kSeatCount> arrivalTurns;
  std::array<Bitboard, kSeatCount> reachable;     // arrivalTurns is finite
  std::array<Bitboard, kSeatCount> reachedFirst;  // arrivalTurns is less than the other seat's
  Bitboard contested;                             // both seats arrive on the same turn

  // If this set is empty, the seats can no longer interact and only filling remains.
  Bitboard getMutuallyReachable() const { return reachable[0] & reachable[1]; }
};

}  // namespace turf
