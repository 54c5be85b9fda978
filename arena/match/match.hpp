// Plays groups of games in parallel, and reports them to observers.
#pragma once

#include "arena/game/builtin_runner.hpp"
#include "arena/match/observer.hpp"

namespace turf {

// Shard `index` (0-based) of `count`. Groups are assigned round-robin, so each shard is an unbiased sample.
struct Shard {
  int index = 0;
  int count = 1;

  bool containsGroup(int64_t groupIndex) const { return groupIndex % count == index; }
  int64_t countAssignedGroups(int64_t totalGroupCount) const {
    return (totalGroupCount + count - 1 - index) / count;
  }
};

struct MatchConfig {
  Lineup bots;  // as many as gameConfig.referee.seatCount
  GameConfig gameConfig;
  GameRunnerFactory createRunner = createBuiltinRunner;
  int64_t groupCount = 0;  // an upper bound if `sprt` is set
  int jobCount = 1;
  std::optional<Sprt> sprt;
  Shard shard;
  std::vector<std::shared_ptr<MatchObserver>> observers;
  std::shared_ptr<MatchHistory> history;  // may be null
};

// Throws SpawnError if a bot fails to start. On SIGINT, returns early with `interrupted` set.
MatchSummary playMatch(const MatchConfig& config);

}  // namespace turf
