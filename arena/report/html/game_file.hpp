// Loads a game from a replay file in turf's format or the contest server's.
#pragma once

#include <string>

#include "arena/game/game_record.hpp"
#include "arena/util/json.hpp"

namespace turf {

struct LoadedGame {
  GameRecord record;
  size_t gameCount;
};

// `document` holds a turf or server replay, optionally in a wrapper object or an array. `gameNumber` is the
// 1-based index of the game to load. Throws std::runtime_error with a message that starts with `sourceName`.
LoadedGame loadGame(const Json& document, const std::string& sourceName, size_t gameNumber = 1);

}  // namespace turf
