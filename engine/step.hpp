// The state transition function, shared by the referee, the search and the trainer.
#pragma once

#include "engine/orders.hpp"
#include "engine/state.hpp"

namespace turf {

// Advances `state` by one turn without allocating. Precondition: the orders are legal, and each move is a
// single step onto a tile that is passable after this turn's builds. Resolver produces such orders.
void applyResolvedOrders(State& state, const Orders& seat0, const Orders& seat1);

}  // namespace turf
