// Fallback moves for robots whose first move can be blocked by a new opponent recycler.
#pragma once

#include "engine/orders.hpp"

namespace turf {

// A blocked robot for which the referee finds no step remains available to a later order, so one of a move
// and its fallback is executed and the other skipped. The resulting `orders` must pass through a Resolver
// before `applyResolvedOrders`.
void addFallbackMoves(const State& state, Orders& orders);

}  // namespace turf
