#include "arena/match/match.hpp"

#include <chrono>
#include <ranges>

#include "arena/match/scheduler.hpp"
#include "arena/process/interruption.hpp"

namespace turf {
namespace {

MatchSummary createEmptySummary(const MatchConfig& config) {
  const auto listField = [&](std::string Bot::* field) {
    return config.bots | std::views::transform(field) | std::ranges::to<std::vector>();
  };
  MatchSummary summary(listField(&Bot::name), listField(&Bot::spec), config.gameConfig,
                       createMatchup(config.bots, kA));
  if (config.sprt) summary.test.emplace(*config.sprt, config.groupCount);
  return summary;
}

class MatchRunner {
 public:
  explicit MatchRunner(const MatchConfig& config) : config_(config), summary_(createEmptySummary(config)) {
    if (!config.history) return;
    summary_.runId = config.history->openRun(config);
    storedRanges_ = config.history->listStoredRanges();
  }

  MatchSummary runMatch() {
    for (const auto& observer : config_.observers) observer->handleMatchStart(config_);
    std::exception_ptr exception;
    try {
      accumulateAllGroups();
    } catch (...) {
      exception = std::current_exception();
    }
    for (const auto& observer : config_.observers) observer->handleMatchEnd();
    if (exception) std::rethrow_exception(exception);
    return summary_;
  }

 private:
  void accumulateAllGroups() {
    advanceToUnplayedGroup();
    accumulateStoredGroups(nextGroupIndex_);
    if (!isSprtDecided() && nextGroupIndex_ < config_.groupCount) playRemainingGroups();
    summary_.interrupted = isInterrupted();
    if (!summary_.interrupted) accumulateStoredGroups(config_.groupCount);
  }

  void playRemainingGroups() {
    const InterruptionScope interruptionScope;
    const auto startTime = std::chrono::steady_clock::now();
    const ReplayFilter needsReplay = [this](const GameResult& game) {
      return std::ranges::any_of(config_.observers,
                                 [&](const auto& observer) { return observer->needsReplay(game); });
    };
    SchedulerCallbacks callbacks;
    callbacks.claimNextGroupIndex = [this] { return claimNextGroupIndex(); };
    callbacks.playGroup = [&](GameRunner& runner, int64_t index) {
      return runner.playGroup(config_.bots, index, needsReplay);
    };
    callbacks.consumeResult = [this](const GroupResult& group) { return consumeResult(group); };
    callbacks.handleTick = [this] {
      for (const auto& observer : config_.observers) observer->handleTick(summary_);
    };
    runScheduler(callbacks, config_.createRunner, config_.gameConfig,
                 static_cast<int>(std::min<int64_t>(config_.jobCount, config_.groupCount)));
    summary_.elapsedSeconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - startTime).count();
  }

  bool isSprtDecided() const { return summary_.getSprtResult() != SprtResult::kUndecided; }

  void advanceToUnplayedGroup() {
    while (nextGroupIndex_ < config_.groupCount) {
      if (nextRangeIndex_ < storedRanges_.size() && storedRanges_[nextRangeIndex_].begin <= nextGroupIndex_) {
        nextGroupIndex_ =
            std::min(std::max(nextGroupIndex_, storedRanges_[nextRangeIndex_++].end), config_.groupCount);
      } else if (config_.shard.containsGroup(nextGroupIndex_)) {
        return;
      } else {
        ++nextGroupIndex_;
      }
    }
  }

  std::optional<int64_t> claimNextGroupIndex() {
    advanceToUnplayedGroup();
    return nextGroupIndex_ < config_.groupCount ? std::optional(nextGroupIndex_++) : std::nullopt;
  }

  bool consumeResult(const GroupResult& group) {
    accumulateStoredGroups(group.index);
    if (isSprtDecided()) return false;
    summary_.playedGameCount += group.getSeatCount();
    summary_.addGroup(group);
    for (const auto& observer : config_.observers) observer->handlePlayedGroup(group, summary_);
    return !isSprtDecided();
  }

  // Accumulates the stored groups before endGroupIndex. Stored and new groups are merged in index order, so a
  // resumed SPRT stops at the same group as an uninterrupted one.
  void accumulateStoredGroups(int64_t endGroupIndex) {
    const auto accumulateIfInShard = [this](const GroupResult& group) {
      if (isSprtDecided() || !config_.shard.containsGroup(group.index)) return;
      summary_.addGroup(group);
      for (const auto& observer : config_.observers) observer->handleStoredGroup(group);
    };
    const size_t firstRangeIndex = accumulatedRangeCount_;
    while (accumulatedRangeCount_ < storedRanges_.size() &&
           storedRanges_[accumulatedRangeCount_].begin < endGroupIndex)
      ++accumulatedRangeCount_;
    if (isSprtDecided() || firstRangeIndex == accumulatedRangeCount_) return;
    config_.history->visitStoredGroups(
        {std::max(storedRanges_[firstRangeIndex].begin, summary_.endGroupIndex), endGroupIndex},
        accumulateIfInShard);
  }

  const MatchConfig& config_;
  MatchSummary summary_;
  std::vector<GroupRange> storedRanges_;
  int64_t nextGroupIndex_ = 0;
  size_t nextRangeIndex_ = 0;
  size_t accumulatedRangeCount_ = 0;
};

}  // namespace

MatchSummary playMatch(const MatchConfig& config) { return MatchRunner(config).runMatch(); }

}  // namespace turf
