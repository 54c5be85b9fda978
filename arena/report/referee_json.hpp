// One game's result in the referee output formats of other arenas (docs/other-arenas.md).
#pragma once

#include <string>

#include "arena/game/game_config.hpp"
#include "arena/game/game_record.hpp"
#include "arena/game/game_result.hpp"

namespace turf {

// These functions require side A to be in seat 0.
std::string formatPsyleagueResult(const GameResult& game, const StartPosition& startPosition);
std::string formatCgarenaResult(const GameResult& game, const StartPosition& startPosition);
// Formats the log that the official referee writes for its -l option.
std::string formatRefereeLog(const GameRecord& record);

}  // namespace turf
