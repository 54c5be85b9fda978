#include "bot/planner/order_builder.hpp"

namespace turf {
namespace {

void addToCount(int16_t& count, int amount) { count = static_cast<int16_t>(count + amount); }

}  // namespace

OrderBuilder::OrderBuilder(const State& state) : matter(state.matter[kMe]) {
  for (Cell cell : state.getStackTiles(kMe)) idleCounts[cell] = state.robots[cell];
}

void OrderBuilder::addMove(Cell from, int direction, int amount) {
  addToCount(idleCounts[from], -amount);
  addToCount(moveCounts[from][direction], amount);
  addToCount(arrivalCounts[from + kMoveOffsets[direction]], amount);
}

void OrderBuilder::addSpawn(Cell cell, int amount) {
  matter -= kPurchaseCost * amount;
  addToCount(spawnCounts[cell], amount);
  addToCount(arrivalCounts[cell], amount);
}

void OrderBuilder::cancelOrdersTo(Cell cell) {
  addSpawn(cell, -spawnCounts[cell]);
  for (int direction = 0; direction < kMoveOptionCount; ++direction)
    addMove(cell - kMoveOffsets[direction], direction,
            -moveCounts[cell - kMoveOffsets[direction]][direction]);
}

void OrderBuilder::appendOrders(const State& state, Orders& orders) const {
  for (Cell cell : state.owned[kMe]) {
    if (spawnCounts[cell] > 0) orders.addSpawn(cell, spawnCounts[cell]);
  }
  for (Cell cell : state.getStackTiles(kMe)) {
    for (int direction = 0; direction < kDirectionCount; ++direction) {
      if (moveCounts[cell][direction] > 0)
        orders.addMove(cell, cell + kDirectionOffsets[direction], moveCounts[cell][direction]);
    }
  }
}

}  // namespace turf
