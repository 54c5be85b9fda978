// The referee's side of the contest protocol: formats a bot's turn input.
#pragma once

#include <string>

#include "engine/state.hpp"

namespace turf {

// Overwrites `text` with this turn's input for `seat`, preceded on turn 0 by the map size. Reusing `text`
// across turns avoids allocation.
void formatInput(const State& state, int seat, std::string& text);

}  // namespace turf
