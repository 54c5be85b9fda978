// The referee's pathfinding for MOVE. The bot also uses it, because a robot whose target is blocked by a new
// recycler may be rerouted.
#pragma once

#include <cstdlib>

#include "engine/state.hpp"

namespace turf {

// Returns 4 times the squared distance from `cell` to the map center: the tie-breaking key for routes.
int getCenterDistanceKey(const State& state, Cell cell);

// Returns whether `target` is a passable neighbor of `origin`, and therefore its own route.
inline bool isSingleStep(const State& state, const Bitboard& passable, Cell origin, Point target) {
  const Cell goal = state.contains(target) ? toCell(target.x, target.y) : kNoCell;
  return passable.contains(goal) && (std::abs(goal - origin) == 1 || std::abs(goal - origin) == kStride);
}

// Returns the tiles reachable from `origin` that are nearest to `target`. The route ends on one of them.
Bitboard findRouteGoals(const State& state, const Bitboard& passable, Cell origin, Point target);

// Uniform-cost search from `origin`. Returns the first step of the path to the first cell of `goals` that is
// popped. Precondition: at least one goal is reachable.
Cell searchRoute(const State& state, Bitboard passable, Cell origin, const Bitboard& goals);

// Returns the first step of the contest referee's route from `origin` toward `target` over `passable`, or
// `origin` if there is no route. `target` may be impassable or out of bounds.
Cell findFirstStep(const State& state, const Bitboard& passable, Cell origin, Point target);

}  // namespace turf
