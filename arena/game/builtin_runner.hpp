// The built-in referee as a GameRunner.
#pragma once

#include "arena/game/game_record.hpp"
#include "arena/game/game_runner.hpp"

namespace turf {

// A GameRunnerFactory.
std::unique_ptr<GameRunner> createBuiltinRunner(const GameConfig& config, const std::atomic<bool>& stopped);

// Plays one game, with side A in seat 0, and keeps its replay.
GameResult playSingleGame(const Lineup& lineup, const StartPosition& startPosition,
                          const ResourceLimits& limits);
// The record behind game.replay, which must come from the built-in referee.
const GameRecord& getGameRecord(const GameResult& game);
// Like playSingleGame, but returns only the record.
GameRecord playRecordedGame(const Lineup& lineup, const StartPosition& startPosition,
                            const ResourceLimits& limits);

}  // namespace turf
