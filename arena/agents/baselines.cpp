// The random and greedy baseline agents.
#include "arena/agents/registration.hpp"
#include "engine/random.hpp"

namespace turf {
namespace {

// Samples a cell uniformly from `tiles`, which must not be empty.
Cell sampleCell(const Bitboard& tiles, Random& random) {
  auto cell = tiles.begin();
  for (int skipCount = random.nextInt(tiles.countCells()); skipCount > 0; --skipCount) ++cell;
  return *cell;
}

class RandomAgent : public Agent {
 public:
  explicit RandomAgent(uint64_t seed) : random_(seed) {}

  Orders selectOrders(const State& view, SearchBudget& /*budget*/) override {
    constexpr int kPurchasesPerRecycler = 10;
    Orders orders;
    Bitboard passable = view.getPassableTiles();
    Bitboard sites = view.getBuildableTiles(kMe);
    for (int remainingPurchases = view.matter[kMe] / kPurchaseCost;
         remainingPurchases > 0 && (passable & view.owned[kMe]).hasAny(); --remainingPurchases) {
      const Cell cell = sampleCell(passable & view.owned[kMe], random_);
      if (sites.contains(cell) && random_.nextInt(kPurchasesPerRecycler) == 0) {
        orders.addBuild(cell);
        passable.clear(cell);
      } else {
        orders.addSpawn(cell, 1);
      }
      sites.clear(cell);
    }
    for (Cell cell : view.getStackTiles(kMe)) {
      for (int robot = 0; robot < view.robots[cell]; ++robot) {
        const Cell next = cell + kDirectionOffsets[random_.nextInt(kDirectionCount)];
        if (passable.contains(next)) orders.addMove(cell, next, 1);
      }
    }
    return orders;
  }

 private:
  Random random_;
};

class GreedyAgent : public Agent {
 public:
  explicit GreedyAgent(uint64_t seed) : random_(seed) {}

  Orders selectOrders(const State& view, SearchBudget& /*budget*/) override {
    Orders orders;
    const Bitboard passable = view.getPassableTiles();
    const Bitboard targetTiles = passable - view.owned[kMe];
    Bitboard unclaimed = targetTiles;
    for (Cell cell : view.getStackTiles(kMe)) {
      for (int robot = 0; robot < view.robots[cell]; ++robot) {
        Bitboard steps = findStepsToward(unclaimed, cell, passable);
        if (!steps.hasAny()) steps = findStepsToward(targetTiles, cell, passable);
        if (!steps.hasAny()) break;
        const Cell next = sampleCell(steps, random_);
        unclaimed.clear(next);
        orders.addMove(cell, next, 1);
      }
    }
    Bitboard sites = view.getSpawnableTiles(kMe) & (targetTiles & view.owned[kOpponent]).getAdjacent();
    if (!sites.hasAny()) sites = view.getSpawnableTiles(kMe) & targetTiles.getAdjacent();
    for (int remainingPurchases = view.matter[kMe] / kPurchaseCost; remainingPurchases > 0 && sites.hasAny();
         --remainingPurchases) {
      orders.addSpawn(sampleCell(sites, random_), 1);
    }
    return orders;
  }

 private:
  // Multi-source BFS from `goals`. Returns the neighbors of `origin` at the minimum distance from a goal.
  static Bitboard findStepsToward(const Bitboard& goals, Cell origin, const Bitboard& passable) {
    const Bitboard adjacentCells = Bitboard::fromCell(origin).getAdjacent();
    Bitboard reached = goals;
    Bitboard frontier = goals;
    while (frontier.hasAny() && !(frontier & adjacentCells).hasAny()) {
      frontier = (frontier.getAdjacent() & passable) - reached;
      reached |= frontier;
    }
    return frontier & adjacentCells;
  }

  Random random_;
};

template <class Baseline>
AgentFactory createBaselineFactory(const Settings& settings) {
  return [seed = settings.getSeed()] { return std::make_unique<Baseline>(seed); };
}

}  // namespace

std::vector<AgentRegistration> createBaselineRegistrations() {
  return {{{"greedy", "moves to the nearest tile that it does not own, and spends all matter on robots", {}},
           createBaselineFactory<GreedyAgent>},
          {{"random", "issues random legal orders", {}}, createBaselineFactory<RandomAgent>}};
}

}  // namespace turf
