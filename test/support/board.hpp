// A compact text notation for test positions.
#pragma once

#include <string_view>

#include "engine/state.hpp"

namespace turf {

// Parses `rows`: one line per row, one token per tile. A token is `.` for grass, or a hex digit of scrap
// followed by nothing (neutral), `a` or `b` (owned by seat 0 or 1) with an optional robot count, or `A` or
// `B` (a recycler). For example, "8a2 8 . 6B" has 2 robots of seat 0 at x=0 and a recycler of seat 1 at x=3.
State parseBoard(std::string_view rows, int ownMatter = kStartMatter, int opponentMatter = kStartMatter);

}  // namespace turf
