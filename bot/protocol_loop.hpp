// Runs the contest protocol for one game on stdin and stdout.
#pragma once

#include "bot/agent.hpp"
#include "bot/search_budget.hpp"

namespace turf {

// Returns the exit status: 0 at end of input, or 2 after reporting malformed input on stderr.
int runProtocolLoop(Agent& agent, SearchLimits limits);

}  // namespace turf
