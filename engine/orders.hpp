// One seat's orders for one turn.
#pragma once

#include <cstdint>

#include "engine/fixed_vector.hpp"
#include "engine/grid.hpp"
#include "engine/state.hpp"

namespace turf {

// Listed in execution order.
enum class Action : int16_t { kBuild, kSpawn, kMove };

struct Order {
  Action action;
  int16_t amount;
  int16_t from;  // equals `to` unless `action` is kMove
  int16_t to;
};

// Capacity for one move and one fallback move per robot.
constexpr int kMaxOrders = 2 * kMaxRobotCount;

struct Orders : FixedVector<Order, kMaxOrders> {
  void addBuild(Cell cell) { addOrder(Action::kBuild, 1, cell, cell); }
  void addSpawn(Cell cell, int amount) { addOrder(Action::kSpawn, amount, cell, cell); }
  void addMove(Cell from, Cell to, int amount) { addOrder(Action::kMove, amount, from, to); }

 private:
  void addOrder(Action action, int amount, Cell from, Cell to) {
    push({action, static_cast<int16_t>(amount), static_cast<int16_t>(from), static_cast<int16_t>(to)});
  }
};

}  // namespace turf
