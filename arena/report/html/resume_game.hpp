// Resumes a recorded game with different bots.
#pragma once

#include "arena/game/game_record.hpp"
#include "arena/players/bot.hpp"

namespace turf {

// Replays `record` up to `firstTurn` (1-based), from which `bots` play to the end. The bots also receive the
// input of the earlier turns, so that their internal state and turn counters are correct, but their responses
// to those turns are discarded.
GameRecord resumeGameFromTurn(const GameRecord& record, int firstTurn,
                              const std::array<Bot, kSeatCount>& bots, const ResourceLimits& limits);

}  // namespace turf
