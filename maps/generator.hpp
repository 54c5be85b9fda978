// A port of the contest's map generator, with identical output for every seed.
#pragma once

#include <cstdint>

#include "engine/state.hpp"

namespace turf {

// The contest's league numbers. League 1 differs only in limiting the map width to 15.
enum class League { kSmallMaps = 1, kFull = 3 };

// The server treats seed 0 as a request for a random map; here it is deterministic like any other `seed`.
State generateMap(int64_t seed, League league = League::kFull);

}  // namespace turf
