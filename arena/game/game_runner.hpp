// The interface between a match and the referee that plays its games.
#pragma once

#include <atomic>
#include <functional>
#include <vector>
#include "arena/game/game_config.hpp"
#include "arena/game/game_record.hpp"
#include "arena/game/game_result.hpp"
#include "arena/players/bot.hpp"

namespace turf {

// One bot for each side, and so for each seat. A bot may have several sides.
using Lineup = std::vector<const Bot*>;
// Called after a game ends. Returns whether its GameResult should include the Replay.
using ReplayFilter = std::function<bool(const GameResult&)>;

// The lineup for a match of A against B.
inline Lineup createLineup(const Bot& botA, const Bot& botB, int seatCount) {
  Lineup lineup;
  for (int side = 0; side < seatCount; ++side) lineup.push_back(isSideOfBotA(side) ? &botA : &botB);
  return lineup;
}

// Plays games sequentially. Each worker thread has its own runner.
class GameRunner {
 public:
  virtual ~GameRunner() = default;

  // Plays the seed of group `index` in every rotation. replayFilter may be null.
  virtual GroupResult playGroup(const Lineup& lineup, int64_t index, const ReplayFilter& replayFilter) = 0;
};

// Both arguments outlive the runner. Once `stopped` is true, playGroup throws GameCancelled.
using GameRunnerFactory =
    std::function<std::unique_ptr<GameRunner>(const GameConfig& config, const std::atomic<bool>& stopped)>;

}  // namespace turf
