// Captures the tiles that the opponent can never reach.
#pragma once

#include "bot/analysis/passability_map.hpp"
#include "engine/orders.hpp"

namespace turf {

enum class SpendingPolicy {
  kIslandsOnly,  // spawn only for tiles that grass is about to disconnect
  kWhenUrgent,   // also for tiles that would stay neutral because the game is ending
  kUnrestricted
};

// Adds orders for kMe's robots and tiles outside `activeArea` (see computeActiveArea) only. Spends at most
// `matter`, and returns the amount spent.
int planSealedAreaFill(const State& state, const PassabilityMap& passability, const Bitboard& activeArea,
                       int matter, SpendingPolicy spendingPolicy, Orders& orders);

// Returns the permanent tiles of `area` that grass will disconnect from all of kMe's tiles.
Bitboard findIslands(const State& state, const PassabilityMap& passability, const Bitboard& area);

// Returns whether capturing `tileCount` neutral tiles must start now to finish before the turn limit or the
// no-progress limit. `position` is a State, or the GPU trainer's equivalent.
template <class Position>
constexpr bool isFillUrgent(const Position& position, int tileCount) {
  constexpr int kNoProgressMargin = 4;
  constexpr int kTurnMargin = 8;
  return position.noProgressTurnsLeft <= kNoProgressMargin ||
         kMaxTurns - position.turn <= 2 * tileCount + kTurnMargin;
}

}  // namespace turf
