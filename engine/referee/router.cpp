#include "engine/referee/router.hpp"

#include <algorithm>
#include <limits>

namespace turf {

Cell Router::findCachedStep(const State& state, const Bitboard& passable, Cell origin, Point target) {
  if (passable != passable_) {
    passable_ = passable;
    cachedOrigins_ = {};
    components_.clear();
  }
  CachedStep& cached = cachedSteps_[origin];
  if (!cachedOrigins_.contains(origin) || cached.target.x != target.x || cached.target.y != target.y) {
    cached = {target, computeStep(state, origin, target)};
    cachedOrigins_.set(origin);
  }
  return cached.step;
}

const Bitboard& Router::getComponent(Cell cell) {
  for (const Bitboard& component : components_) {
    if (component.contains(cell)) return component;
  }
  return components_.emplace_back(Bitboard::fromCell(cell).floodFill(passable_));
}

Bitboard Router::findGoals(const State& state, Cell origin, Point target) {
  if (!state.contains(target) || !passable_.contains(origin))
    return findRouteGoals(state, passable_, origin, target);
  if (!mapTiles_.hasAny()) {
    for (int index = 0; index < state.width * state.height; ++index)
      mapTiles_.set(toCell(index % state.width, index / state.width));
  }
  // Each dilation adds the tiles at the next Manhattan distance from the target.
  const Bitboard& component = getComponent(origin);
  Bitboard nearTiles = Bitboard::fromCell(toCell(target.x, target.y));
  while (!(nearTiles & component).hasAny()) nearTiles = nearTiles.dilate() & mapTiles_;
  nearTiles &= component;
  int minKey = std::numeric_limits<int>::max();
  for (Cell cell : nearTiles) minKey = std::min(minKey, getCenterDistanceKey(state, cell));
  Bitboard goals;
  for (Cell cell : nearTiles) {
    if (getCenterDistanceKey(state, cell) == minKey) goals.set(cell);
  }
  return goals;
}

void Router::computeLayers(const Bitboard& goals, Cell origin) {
  layers_.clear();
  Bitboard unvisited = passable_;
  for (Bitboard frontier = goals; frontier.hasAny() && !frontier.contains(origin);
       frontier = frontier.getAdjacent() & unvisited) {
    layers_.push_back(frontier);
    unvisited -= frontier;
  }
}

Cell Router::computeStep(const State& state, Cell origin, Point target) {
  computeLayers(findGoals(state, origin, target), origin);
  // The search's order does not depend on its goals, and a path inherits its first step from its prefix. So
  // if every shortest path crosses one tile (a dominator), the search can end there.
  Bitboard pathTiles = Bitboard::fromCell(origin);
  for (size_t distance = layers_.size(); distance-- > 0;) {
    pathTiles = pathTiles.getAdjacent() & layers_[distance];
    if (pathTiles.countCells() > 1) continue;
    if (distance + 1 == layers_.size()) return pathTiles.getFirstCell();
    break;
  }
  return searchRoute(state, passable_, origin, pathTiles);
}

}  // namespace turf
