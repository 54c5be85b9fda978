#include "engine/route.hpp"

#include <cstddef>
#include <utility>

namespace turf {
namespace {

struct SearchNode {
  int distance;
  int16_t cell;
  int16_t firstStepCell;
};

// A binary min-heap with the tie-breaking of java.util.PriorityQueue, which determines the referee's route.
class JavaPriorityQueue {
 public:
  bool empty() const { return size_ == 0; }

  // With unit edge costs, distances are pushed in nondecreasing order, so no sift-up is needed.
  void push(int distance, Cell cell, Cell firstStepCell) {
    entries_[size_++] = {distance, static_cast<int16_t>(cell), static_cast<int16_t>(firstStepCell)};
  }

  SearchNode popMinimum() {
    const SearchNode root = entries_[0];
    const SearchNode last = entries_[--size_];
    size_t parent = 0;
    // The heap holds at most two distinct distances, so a child that is below `last` is minimal. The removed
    // slot still holds `last`, and is the sentinel for a missing right child.
    for (size_t child = 1; child < size_; child = 2 * child + 1) {
      if (entries_[child].distance >= last.distance) ++child;
      if (entries_[child].distance >= last.distance) break;
      entries_[parent] = entries_[child];
      parent = child;
    }
    entries_[parent] = last;
    return root;
  }

 private:
  size_t size_ = 0;
  std::array<SearchNode, size_t{kMaxTiles} * kDirectionCount> entries_;
};

// Returns the offsets of the neighbors of `cell`, stably sorted by getCenterDistanceKey. A step changes that
// key by 4 * (1 +- dx) or 4 * (1 +- dy), so the order follows from the signs and magnitudes of dx and dy.
std::array<int, kDirectionCount> sortOffsetsByCenterDistance(const State& state, Cell cell) {
  const int dx = 2 * getColumn(cell) - state.width;
  const int dy = 2 * getRow(cell) - state.height;
  const int inwardX = dx < 0 ? 1 : -1;
  const int inwardY = dy < 0 ? kStride : -kStride;
  if (dx * dx > dy * dy) return {inwardX, inwardY, -inwardY, -inwardX};
  if (dx * dx < dy * dy) return {inwardY, inwardX, -inwardX, -inwardY};
  if (dx != 0) return {inwardX, inwardY, -inwardX, -inwardY};
  return kDirectionOffsets;
}

// |a - b| as Java computes it, wrapping at 32 bits.
uint32_t computeWrappedDifference(uint32_t a, uint32_t b) {
  return static_cast<int32_t>(a - b) < 0 ? b - a : a - b;
}

// Returns (Manhattan distance to `target`, center distance). The referee routes to the reachable tile that
// minimizes this key.
std::pair<int32_t, int> getTargetDistanceKey(const State& state, Cell cell, Point target) {
  return {
      computeWrappedDifference(getColumn(cell), target.x) + computeWrappedDifference(getRow(cell), target.y),
      getCenterDistanceKey(state, cell)};
}

}  // namespace

int getCenterDistanceKey(const State& state, Cell cell) {
  const int dx = 2 * getColumn(cell) - state.width;
  const int dy = 2 * getRow(cell) - state.height;
  return dx * dx + dy * dy;
}

Bitboard findRouteGoals(const State& state, const Bitboard& passable, Cell origin, Point target) {
  // The referee runs an exhaustive search, then a second search to the nearest reachable tile. Here a flood
  // fill finds all nearest tiles, and a single search reaches the same tile by the same path.
  Bitboard candidates = Bitboard::fromCell(origin).floodFill(passable);
  if (state.contains(target)) {
    const Bitboard nearTarget = candidates & Bitboard::fromCell(toCell(target.x, target.y)).dilate();
    if (nearTarget.hasAny()) candidates = nearTarget;
  }
  Bitboard goals;
  auto minDistance = getTargetDistanceKey(state, origin, target);
  for (Cell cell : candidates) {
    const auto distance = getTargetDistanceKey(state, cell, target);
    if (distance < minDistance) {
      minDistance = distance;
      goals = {};
    }
    if (distance == minDistance) goals.set(cell);
  }
  return goals;
}

Cell searchRoute(const State& state, Bitboard passable, Cell origin, const Bitboard& goals) {
  JavaPriorityQueue heap;
  heap.push(0, origin, origin);
  while (!heap.empty()) {
    const SearchNode current = heap.popMinimum();
    if (!passable.contains(current.cell)) continue;
    if (goals.contains(current.cell)) return current.firstStepCell;
    passable.clear(current.cell);
    for (int offset : sortOffsetsByCenterDistance(state, current.cell)) {
      const Cell next = current.cell + offset;
      if (passable.contains(next))
        heap.push(current.distance + 1, next, current.distance == 0 ? next : current.firstStepCell);
    }
  }
  return origin;
}

Cell findFirstStep(const State& state, const Bitboard& passable, Cell origin, Point target) {
  return isSingleStep(state, passable, origin, target)
             ? toCell(target.x, target.y)
             : searchRoute(state, passable, origin, findRouteGoals(state, passable, origin, target));
}

}  // namespace turf
