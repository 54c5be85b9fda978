// Per-tile move and spawn counts, which the planner stages can revise before they become orders.
#pragma once

#include "engine/orders.hpp"

namespace turf {

// A robot's move options: the four directions, then kStay.
constexpr int kStay = kDirectionCount;
constexpr int kMoveOptionCount = kDirectionCount + 1;
constexpr std::array<int, kMoveOptionCount> kMoveOffsets = {-1, 1, -kStride, kStride, 0};

inline int getDirection(Cell from, Cell to) {
  return static_cast<int>(std::find(kMoveOffsets.begin(), kMoveOffsets.end(), to - from) -
                          kMoveOffsets.begin());
}

struct OrderBuilder {
  explicit OrderBuilder(const State& state);

  // A negative `amount` cancels an earlier order.
  void addMove(Cell from, int direction, int amount);
  void addSpawn(Cell cell, int amount);
  // Cancels every move and spawn that ends on `cell`.
  void cancelOrdersTo(Cell cell);
  int countAffordablePurchases() const { return matter / kPurchaseCost; }

  // Appends the spawns, then the moves, to `orders`.
  void appendOrders(const State& state, Orders& orders) const;

  int matter;
  CellArray<int16_t> idleCounts{};     // own robots without an order
  CellArray<int16_t> arrivalCounts{};  // ordered and spawned robots, by destination
  CellArray<int16_t> spawnCounts{};
  CellArray<std::array<int16_t, kMoveOptionCount>> moveCounts{};
};

}  // namespace turf
