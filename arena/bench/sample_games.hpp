// Deterministic games between built-in bots, used as benchmark input.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/orders.hpp"
#include "engine/state.hpp"

namespace turf {

struct SampleTurn {
  State state;
  std::array<Orders, kSeatCount> orders;  // already resolved, as applyResolvedOrders requires
};

// Mid-game turns from @planner self-play.
const std::vector<SampleTurn>& getMidGameTurns();

// CRC-32 of all orders of @turf and @planner in a few games under a node limit. It is machine-independent,
// and changes only when their play does.
uint32_t computePlaySignature();

}  // namespace turf
