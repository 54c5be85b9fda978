// Tie-breaking among the shortest paths to a target.
#pragma once

#include "bot/planner/planning_context.hpp"

namespace turf {

struct PathGains {
  explicit PathGains(const PlanningContext& context);

  CellArray<float> tileGains{};  // gain for traversing the tile, in steps
  Bitboard unclaimedTiles;       // neither owned by kMe nor on an earlier path
};

struct Path {
  Cell firstTile;  // the robot's destination this turn
  float gain;
};

// Finds the shortest path to `target` with the maximum discounted gain, and reduces the `gains` of its tiles
// for later paths. A uniform random value in [0, noise) is added to each tile's gain.
Path claimPath(const PlanningContext& context, const DistanceMap& map, Cell target, float noise,
               PathGains& gains);

}  // namespace turf
