#include "bot/protocol_loop.hpp"

#include <iostream>
#include <stdexcept>

#include "engine/protocol.hpp"

namespace turf {

int runProtocolLoop(Agent& agent, SearchLimits limits) {
  constexpr int kExitMalformedInput = 2;
  std::ios::sync_with_stdio(false);
  TurnReader reader(std::cin);
  try {
    while (reader.waitForTurn()) {
      const Clock::time_point startTime = Clock::now();
      const State& view = reader.readTurn();
      SearchBudget budget(limits, view.turn, startTime);
      std::cout << formatOrders(agent.selectOrders(view, budget)) << '\n' << std::flush;
    }
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return kExitMalformedInput;
  }
  return 0;
}

}  // namespace turf
