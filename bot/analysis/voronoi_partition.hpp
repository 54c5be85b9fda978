// Voronoi partition by multi-source BFS: each tile is assigned to the seat that reaches it first. Unlike
// Territory it uses only bitboards, so it is fast enough to recompute for every candidate recycler.
#pragma once

#include "bot/analysis/passability_map.hpp"

namespace turf {

// An additional BFS source, which models a robot that reaches `cell` one turn earlier than it otherwise
// would.
struct ExtraSource {
  int seat = kMe;
  Cell cell = kNoCell;
  int activationTurn = 0;  // turn on which it reaches the neighbors of `cell`
};

struct VoronoiPartition {
  VoronoiPartition(const State& state, const PassabilityMap& passability);
  // Computes only the tile margin, which is much faster than constructing the full partition.
  static int predictMargin(const State& state, const PassabilityMap& passability,
                           const ExtraSource& extraSource = {});

  std::array<Bitboard, kSeatCount> assignedTiles;  // permanent tiles; a tie goes to the current owner
  std::array<Bitboard, kSeatCount> reachable;
  float boundarySize = 0;  // tiles that will soon be grass have a fractional weight

  int computeMargin() const {
    return assignedTiles[kMe].countCells() - assignedTiles[kOpponent].countCells();
  }

 private:
  // If `computeFullReach` is false, each seat's BFS stops at the tiles that the other seat has reached.
  VoronoiPartition(const State& state, const PassabilityMap& passability, const ExtraSource& extraSource,
                   bool computeFullReach);
};

}  // namespace turf
