// findFirstStep for the many distant moves of a whole game. The results are identical.
#pragma once

#include <vector>

#include "engine/route.hpp"

namespace turf {

// The route among equally short ones depends on the whole history of the search's heap, so a bitboard BFS
// cannot replace the search. It can shorten or skip it, and results stay valid until `passable` changes.
// An instance serves one map.
class Router {
 public:
  Cell findStep(const State& state, const Bitboard& passable, Cell origin, Point target) {
    return isSingleStep(state, passable, origin, target) ? toCell(target.x, target.y)
                                                         : findCachedStep(state, passable, origin, target);
  }

 private:
  struct CachedStep {
    Point target;
    Cell step;
  };

  Cell findCachedStep(const State& state, const Bitboard& passable, Cell origin, Point target);
  Cell computeStep(const State& state, Cell origin, Point target);
  // Returns the same tiles as findRouteGoals.
  Bitboard findGoals(const State& state, Cell origin, Point target);
  const Bitboard& getComponent(Cell cell);
  // Multi-source BFS from `goals`, which fills layers_ with the tiles nearer to them than `origin`.
  void computeLayers(const Bitboard& goals, Cell origin);

  Bitboard mapTiles_;
  Bitboard passable_;
  std::vector<Bitboard> components_;  // those of passable_ that were needed so far
  Bitboard cachedOrigins_;
  CellArray<CachedStep> cachedSteps_{};  // the last route from each of cachedOrigins_
  std::vector<Bitboard> layers_;         // indexed by distance; a member, to reuse its storage
};

}  // namespace turf
