// Retreats from an undefendable line to a shorter one.
#pragma once

#include <optional>

#include "arena/agents/analysis/regions.hpp"
#include "arena/agents/planner/baseline_context.hpp"

namespace turf {

constexpr int kMaxThreatLevel = 3;

// Returns 0 if `stack` is more than 3 turns from every own tile, 1 if nearby own robots match its size, 2 if
// it has at most 2 * defenderCount + 1 robots, and kMaxThreatLevel otherwise.
int computeThreatLevel(const BaselineContext& context, Cell stack);

// A vertex cut on kMe's side that separates the opponent from the tiles behind it.
struct DefenseLine {
  Bitboard tiles;
  Bitboard abandonedTiles;
  int blockerCount = 0;     // opponent stacks between own robots and the line
  int attackTileCount = 0;  // tiles from which the line can be attacked
  int distance = 0;         // steps behind the current line

  bool isBetterThan(const DefenseLine& otherLine) const;
};

// Returns the best line in `region` if the total threat exceeds retreatThreatThreshold and the gain over the
// current line is at least retreatMinGain.
std::optional<DefenseLine> findChokePoint(const BaselineContext& context, const Region& region);

// Updates context.retreatState. A selected line is kept for at least retreatTurnCount turns unless it is
// breached.
void updateRetreatState(BaselineContext& context);

}  // namespace turf
