// Text output of a game: for display in a terminal, and as input for debugging a bot.
#pragma once

#include <string>

#include "arena/game/game_record.hpp"

namespace turf {

// A 1-based, inclusive range of turns.
struct TurnRange {
  int first;
  int last;
};

enum class ColorMode { kOff, kOn };

// Formats each turn's board in map file notation with both responses, followed by the result.
std::string formatGame(const GameRecord& record, TurnRange turns, ColorMode colorMode);

// Formats the map size line, followed by the exact input that `seat` received on `turns`.
std::string formatSeatInput(const GameRecord& record, int seat, TurnRange turns);

}  // namespace turf
