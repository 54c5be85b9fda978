#include "engine/resolver.hpp"

#include "engine/step.hpp"

namespace turf {

SkipReason Resolver::tryPurchase(int seat, Cell cell, int amount) {
  if (!state_.owned[seat].contains(cell)) return SkipReason::kNotOwned;
  if (!passable_.contains(cell)) return SkipReason::kHasRecycler;
  if (amount <= 0) return SkipReason::kNonPositiveAmount;
  if (amount > matter_[seat] / kPurchaseCost) return SkipReason::kInsufficientMatter;
  matter_[seat] -= amount * kPurchaseCost;
  return SkipReason::kNone;
}

SkipReason Resolver::resolveBuild(int seat, Cell cell) {
  const SkipReason reason =
      state_.getRobotCount(seat, cell) > 0 ? SkipReason::kHasRobots : tryPurchase(seat, cell, 1);
  if (reason == SkipReason::kNone) {
    passable_.clear(cell);
    orders_[seat].addBuild(cell);
  }
  return reason;
}

SkipReason Resolver::resolveSpawn(int seat, Cell cell, int amount) {
  const SkipReason reason = tryPurchase(seat, cell, amount);
  if (reason == SkipReason::kNone) orders_[seat].addSpawn(cell, amount);
  return reason;
}

void resolveAndApplyOrders(State& state, const Orders& seat0, const Orders& seat1) {
  Resolver resolver(state);
  const std::array<const Orders*, kSeatCount> requestedOrders = {&seat0, &seat1};
  for (int seat = 0; seat < kSeatCount; ++seat) {
    for (const Order& order : *requestedOrders[seat]) {
      if (order.action == Action::kBuild) resolver.resolveBuild(seat, order.to);
    }
  }
  // Spawns and moves do not affect each other's legality, so they are resolved in one pass.
  for (int seat = 0; seat < kSeatCount; ++seat) {
    for (const Order& order : *requestedOrders[seat]) {
      if (order.action == Action::kSpawn) resolver.resolveSpawn(seat, order.to, order.amount);
      if (order.action == Action::kMove)
        resolver.resolveMove(seat, order.from, toPoint(order.to), order.amount);
    }
  }
  applyResolvedOrders(state, resolver.getOrders(0), resolver.getOrders(1));
}

}  // namespace turf
