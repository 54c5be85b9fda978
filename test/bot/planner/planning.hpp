// Test helpers that run the planner on a position and inspect its orders.
#pragma once

#include <gtest/gtest.h>

#include "bot/planner/planner.hpp"
#include "engine/resolver.hpp"
#include "test/support/board.hpp"

namespace turf {

// Owns a context and the objects that it references.
template <class Context, class Parameters>
struct ContextFixture {
  explicit ContextFixture(const State& state, const Parameters& plannerParameters = {})
      : parameters(plannerParameters), context(state, parameters, random) {}

  Parameters parameters;
  Random random{1};
  Context context;
};
using PlanningFixture = ContextFixture<PlanningContext, PlannerParameters>;

inline Orders planTestOrders(const State& state, const PlannerParameters& parameters = {}) {
  Random random(1);
  return planTurn(state, parameters, random);
}

inline int sumOrderAmounts(const Orders& orders, Action action, Cell to = kNoCell) {
  int amount = 0;
  for (const Order& order : orders) {
    if (order.action == action && (to == kNoCell || order.to == to)) amount += order.amount;
  }
  return amount;
}

// Plays until the game ends, against an opponent that gives no orders.
inline State playAgainstIdleOpponent(State state) {
  while (!state.isTerminal()) resolveAndApplyOrders(state, planTestOrders(state), {});
  return state;
}

inline Bitboard createTileSet(std::initializer_list<Point> points) {
  Bitboard tiles;
  for (const Point& point : points) tiles.set(toCell(point.x, point.y));
  return tiles;
}

}  // namespace turf
