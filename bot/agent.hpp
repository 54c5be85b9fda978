// Interface of a bot. One instance plays one game.
#pragma once

#include "bot/search_budget.hpp"
#include "engine/orders.hpp"
#include "engine/state.hpp"

namespace turf {

class Agent {
 public:
  virtual ~Agent() = default;

  // Called once per turn, with the agent in seat kMe. `view` contains only what the protocol provides or
  // implies, so an agent plays identically in the arena and as a separate process.
  virtual Orders selectOrders(const State& view, SearchBudget& budget) = 0;
};

}  // namespace turf
