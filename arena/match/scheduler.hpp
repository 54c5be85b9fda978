// Plays groups on a worker pool and delivers the results in index order. Completion order favors short games,
// so it would bias an SPRT and make the result depend on the thread count.
#pragma once

#include <functional>
#include <optional>

#include "arena/game/game_runner.hpp"

namespace turf {

struct SchedulerCallbacks {
  // Returns the index of the next group to play, or nullopt if none remain. Calls are serialized.
  std::function<std::optional<int64_t>()> claimNextGroupIndex;
  // Called concurrently by the worker threads.
  std::function<GroupResult(GameRunner&, int64_t index)> playGroup;
  // Runs on the calling thread. Returns false to stop the scheduler.
  std::function<bool(const GroupResult&)> consumeResult;
  // Optional. Runs on the calling thread about every 20 ms.
  std::function<void()> handleTick;
};

// Returns when all results are consumed, consumeResult returns false, or the process is interrupted. If
// playGroup throws, the completed prefix of the results is consumed and the exception is rethrown.
void runScheduler(const SchedulerCallbacks& callbacks, const GameRunnerFactory& createRunner,
                  const GameConfig& gameConfig, int jobCount);

}  // namespace turf
