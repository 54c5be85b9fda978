// Parser for replays downloaded from the contest server.
#pragma once

#include "arena/game/game_record.hpp"
#include "arena/util/json.hpp"

namespace turf {

// `game` is a single game without a wrapper object. Validates it by re-simulation, and throws std::exception
// if the engine's scores differ from the server's.
GameRecord parseServerReplay(const Json& game);

}  // namespace turf
