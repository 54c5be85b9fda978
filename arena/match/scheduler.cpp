#include "arena/match/scheduler.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "arena/process/interruption.hpp"

namespace turf {
namespace {

// The calling thread polls at this interval. Waking it for every group would occupy a core when games are
// fast.
constexpr std::chrono::milliseconds kTickInterval(20);
// Bounds the reorder buffer's memory when a slow game or a slow disk delays the consumer.
constexpr size_t kReorderSlotsPerJob = 1024;

class WorkerPool {
 public:
  WorkerPool(const SchedulerCallbacks& callbacks, const GameRunnerFactory& createRunner,
             const GameConfig& gameConfig)
      : callbacks_(callbacks), createRunner_(createRunner), gameConfig_(gameConfig) {}
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool() {
    {
      const std::lock_guard lock(mutex_);
      stopped_ = true;
    }
    slotAvailable_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void runWorkers(int jobCount) {
    reorderBufferCapacity_ = kReorderSlotsPerJob * jobCount;
    activeWorkerCount_ = jobCount;
    for (int job = 0; job < jobCount; ++job) threads_.emplace_back([this] { runWorkerThread(); });
    std::vector<GroupResult> readyGroups;
    for (bool isFinished = false; !isFinished; readyGroups.clear()) {
      isFinished = waitForResults(readyGroups) || isInterrupted();
      for (const GroupResult& group : readyGroups) {
        if (!callbacks_.consumeResult(group)) return;
      }
      if (callbacks_.handleTick) callbacks_.handleTick();
    }
    const std::lock_guard lock(mutex_);
    if (firstException_ && !isInterrupted()) std::rethrow_exception(firstException_);
  }

 private:
  // Waits up to kTickInterval, then moves the completed prefix of reorderBuffer_ to readyGroups. Returns true
  // if all workers have exited.
  bool waitForResults(std::vector<GroupResult>& readyGroups) {
    std::unique_lock lock(mutex_);
    const bool finished =
        workersFinished_.wait_for(lock, kTickInterval, [this] { return activeWorkerCount_ == 0; });
    for (; !reorderBuffer_.empty(); reorderBuffer_.pop_front()) {
      std::optional<GroupResult>& frontSlot = reorderBuffer_.front();
      if (!frontSlot) break;
      readyGroups.push_back(std::move(*frontSlot));
    }
    slotAvailable_.notify_all();
    return finished;
  }

  void runWorkerThread() {
    std::unique_lock lock(mutex_);
    try {
      playPendingGroups(lock);
    } catch (const GameCancelled&) {  // NOLINT(bugprone-empty-catch): whoever set stopped_ reports the cause
    } catch (...) {
      if (!lock) lock.lock();
      if (!firstException_) firstException_ = std::current_exception();
      stopped_ = true;
    }
    if (!lock) lock.lock();
    if (--activeWorkerCount_ == 0) workersFinished_.notify_one();
  }

  void playPendingGroups(std::unique_lock<std::mutex>& lock) {
    const std::unique_ptr<GameRunner> runner = createRunner_(gameConfig_, stopped_);
    while (true) {
      slotAvailable_.wait(lock,
                          [this] { return stopped_ || reorderBuffer_.size() < reorderBufferCapacity_; });
      const std::optional<int64_t> index = stopped_ ? std::nullopt : callbacks_.claimNextGroupIndex();
      if (!index) return;
      // std::deque references stay valid when other elements are added or removed at either end.
      std::optional<GroupResult>& resultSlot = reorderBuffer_.emplace_back();
      lock.unlock();
      GroupResult group = callbacks_.playGroup(*runner, *index);
      lock.lock();
      // The signal may also have killed the bots. Discard the group so that this is not recorded as a
      // forfeit.
      if (isInterrupted()) return;
      resultSlot = std::move(group);
    }
  }

  const SchedulerCallbacks& callbacks_;
  const GameRunnerFactory& createRunner_;
  const GameConfig& gameConfig_;
  std::mutex mutex_;
  std::condition_variable slotAvailable_;
  std::condition_variable workersFinished_;
  std::deque<std::optional<GroupResult>> reorderBuffer_;
  size_t reorderBufferCapacity_ = 0;
  int activeWorkerCount_ = 0;
  std::exception_ptr firstException_;
  std::atomic<bool> stopped_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace

void runScheduler(const SchedulerCallbacks& callbacks, const GameRunnerFactory& createRunner,
                  const GameConfig& gameConfig, int jobCount) {
  WorkerPool(callbacks, createRunner, gameConfig).runWorkers(jobCount);
}

}  // namespace turf
