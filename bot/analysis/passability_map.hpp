// Time-dependent passability as tiles turn to grass, and BFS distances over it.
#pragma once

#include "bot/analysis/territory.hpp"

namespace turf {

struct DistanceMap {
  CellArray<uint8_t> distances;  // turns until a robot can be on the tile, or kInfiniteTurns
  Bitboard nearestGoals;

  // Returns the predecessor of `cell` on a shortest path, or kNoCell at the start of the path.
  Cell findPredecessor(Cell cell) const {
    for (Cell next : getNeighbors(cell)) {
      if (distances[next] == distances[cell] - 1) return next;
    }
    return kNoCell;
  }
};

class PassabilityMap {
 public:
  PassabilityMap(const State& state, const Territory& territory);

  // Returns the tiles on which a robot survives after `turnCount` turns.
  const Bitboard& getPassableAfter(int turnCount) const {
    return passableByTurn_[turnCount < kMaxScrap ? turnCount : kMaxScrap];
  }
  const Bitboard& getPassableNextTurn() const { return passableByTurn_[1]; }
  const Bitboard& getPermanentTiles() const { return passableByTurn_[kMaxScrap]; }

  // Updates passability for a recycler built on `site` this turn.
  void addRecycler(const State& state, Cell site);

  // Multi-source BFS from `stacks` at distance 0 and `spawns` at distance 1. Stops at the first layer that
  // contains a tile of `goals`.
  DistanceMap computeDistances(const Bitboard& stacks, const Bitboard& spawns = {},
                               const Bitboard& goals = {}) const;

 private:
  void markImpassableFrom(int turnCount, Cell cell);

  int remainingTurnCount_;  // a tile that outlasts the game counts as permanent
  std::array<Bitboard, kMaxScrap + 1> passableByTurn_;
};

// Returns the tiles connected to a tile that both seats can reach. Robots outside this area can never
// interact with the other seat. The area is empty once the game is sealed.
Bitboard computeActiveArea(const State& state, const Territory& territory);

}  // namespace turf
