// Compares the optimized routing with a plain implementation of the referee's algorithm.
#include "engine/route.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "engine/random.hpp"
#include "engine/referee/router.hpp"
#include "maps/map_file.hpp"

namespace turf {
namespace {

struct ReferenceNode {
  int distance;
  Cell cell;
  Cell firstStep;
};

// java.util.PriorityQueue.poll, for any distances.
ReferenceNode pollHeap(std::vector<ReferenceNode>& heap) {
  const ReferenceNode root = heap.front();
  heap.front() = heap.back();
  heap.pop_back();
  for (size_t parent = 0, child = 1; child < heap.size(); parent = child, child = 2 * child + 1) {
    if (child + 1 < heap.size() && heap[child + 1].distance < heap[child].distance) ++child;
    if (heap[parent].distance <= heap[child].distance) break;
    std::swap(heap[parent], heap[child]);
  }
  return root;
}

// java.util.PriorityQueue.offer.
void offerToHeap(std::vector<ReferenceNode>& heap, const ReferenceNode& node) {
  heap.push_back(node);
  for (size_t child = heap.size() - 1; child > 0 && heap[child].distance < heap[(child - 1) / 2].distance;
       child = (child - 1) / 2)
    std::swap(heap[child], heap[(child - 1) / 2]);
}

// Returns every reachable tile, in the order in which an exhaustive search settles it.
std::vector<ReferenceNode> searchExhaustively(const State& state, Bitboard unvisited, Cell origin) {
  std::vector<ReferenceNode> settledNodes;
  std::vector<ReferenceNode> heap = {{0, origin, origin}};
  while (!heap.empty()) {
    const ReferenceNode node = pollHeap(heap);
    if (!unvisited.contains(node.cell)) continue;
    unvisited.clear(node.cell);
    settledNodes.push_back(node);
    std::multimap<int, Cell> neighborsByKey;  // equal keys keep their insertion order
    for (Cell next : getNeighbors(node.cell)) {
      if (unvisited.contains(next)) neighborsByKey.emplace(getCenterDistanceKey(state, next), next);
    }
    for (const auto& [key, next] : neighborsByKey)
      offerToHeap(heap, {node.distance + 1, next, node.cell == origin ? next : node.firstStep});
  }
  return settledNodes;
}

Cell selectReferenceStep(const State& state, const std::vector<ReferenceNode>& settledNodes, Point target) {
  return std::ranges::min(settledNodes, {},
                          [&](const ReferenceNode& node) {
                            return std::pair(std::abs(getColumn(node.cell) - target.x) +
                                                 std::abs(getRow(node.cell) - target.y),
                                             getCenterDistanceKey(state, node.cell));
                          })
      .firstStep;
}

State createRandomGrid(Random& random) {
  State state;
  state.width = kMaxWidth - random.nextInt(kMaxWidth - 1);
  state.height = kMaxHeight - random.nextInt(kMaxHeight - 1);
  const int grassPercent = 10 * random.nextInt(5);
  for (int y = 0; y < state.height; ++y) {
    for (int x = 0; x < state.width; ++x) {
      if (random.nextInt(100) >= grassPercent) state.setTile(toCell(x, y), 8);
    }
  }
  return state;
}

// Includes points up to 2 tiles outside the grid.
Point sampleTarget(const State& state, Random& random) {
  return {random.nextInt(state.width + 4) - 2, random.nextInt(state.height + 4) - 2};
}

TEST(Route, EqualsReferenceOnRandomGrids) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const State state = createRandomGrid(random);
    Bitboard passable = state.land;
    Router router;
    // Queried first and last from each origin, so that it hits the cache both before and after an
    // invalidation.
    const Point repeatedTarget = sampleTarget(state, random);
    for (int round = 0; round < 2; ++round) {
      for (Cell origin : passable) {
        if (origin % 7 != trial % 7) continue;
        const std::vector<ReferenceNode> settledNodes = searchExhaustively(state, passable, origin);
        for (const Point target : {repeatedTarget, sampleTarget(state, random), sampleTarget(state, random),
                                   sampleTarget(state, random), repeatedTarget, repeatedTarget}) {
          const Cell expected = selectReferenceStep(state, settledNodes, target);
          ASSERT_EQ(findFirstStep(state, passable, origin, target), expected) << formatMap(state);
          ASSERT_EQ(router.findStep(state, passable, origin, target), expected) << formatMap(state);
        }
      }
      for (Cell cell : state.land) {
        if (random.nextInt(10) == 0) passable.clear(cell);
      }
    }
  }
}

}  // namespace
}  // namespace turf
