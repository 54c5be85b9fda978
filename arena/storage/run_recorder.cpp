#include "arena/storage/run_recorder.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include "arena/storage/bot_files.hpp"
#include "arena/storage/games.hpp"
#include "arena/storage/replays.hpp"
#include "arena/storage/run_totals.hpp"

namespace turf {
namespace {

StoredRun toStoredRun(const Store& store, const MatchConfig& config) {
  identifyStoredBots(store, config.bots);
  StoredRun run;
  for (const Bot* bot : config.bots) run.bots.push_back({0, bot->computeDigest(), bot->name, bot->spec});
  run.gameConfig = config.gameConfig;
  if (config.sprt) {
    run.test.emplace(*config.sprt, config.groupCount);
  } else {
    run.plannedGroupCount = config.groupCount;
  }
  return run;
}

// One bot's maxLossCount worst losses among the games played in this match.
class WorstLosses {
 public:
  WorstLosses(int loser, const Matchup& matchup, size_t maxLossCount)
      : loser_(loser), matchup_(matchup), maxLossCount_(maxLossCount) {}

  // Thread-safe.
  bool isCandidate(const GameResult& game) const {
    return maxLossCount_ > 0 && game.getMargin(matchup_) < marginThreshold_;
  }

  void addGame(const GroupResult& group, int rotation) {
    const GameResult& game = group.games[rotation];
    if (!game.replay || !isCandidate(game)) return;
    const double margin = game.getMargin(matchup_);
    losses_.insert(
        std::ranges::upper_bound(losses_, margin, {}, [](const Loss& loss) { return loss.stored.margin; }),
        {{group.index, rotation, group.seed, game.hash, loser_, margin, ""}, game.replay});
    if (losses_.size() > maxLossCount_) losses_.pop_back();
    if (losses_.size() == maxLossCount_) marginThreshold_ = losses_.back().stored.margin;
  }

  void insertNewLosses(Store& store, int64_t runId) {
    for (auto& [stored, replay] : losses_) {
      if (!replay) continue;
      stored.replay = std::exchange(replay, nullptr)->toText();
      insertLoss(store, runId, stored);
    }
  }

 private:
  struct Loss {
    StoredLoss stored;
    std::shared_ptr<const Replay> replay;  // null once written to the store
  };

  int loser_;
  Matchup matchup_;
  size_t maxLossCount_;
  std::vector<Loss> losses_;
  std::atomic<double> marginThreshold_ = 0;
};

// Batches several groups per transaction.
class RunRecorder : public MatchObserver, public MatchHistory {
 public:
  RunRecorder(Store& store, size_t maxLossCount) : store_(store), maxLossCount_(maxLossCount) {}

  bool containsRun(const MatchConfig& config) const override {
    return store_.findRun(toStoredRun(store_, config)).has_value();
  }

  int64_t openRun(const MatchConfig& config) override {
    runId_ = store_.saveRun(toStoredRun(store_, config));
    const std::vector<int64_t> lineupIds = loadLineupIds(store_.getDatabase(), runId_);
    lineup_ = config.bots;
    worstLosses_.clear();
    for (const int side : listLoserSides(lineupIds))
      worstLosses_.emplace_back(side, createMatchup(lineupIds, side), maxLossCount_);
    lastCommitTime_ = std::chrono::steady_clock::now();
    return runId_;
  }

  std::vector<GroupRange> listStoredRanges() const override { return loadStoredRanges(store_, runId_); }

  void visitStoredGroups(GroupRange range, const GroupVisitor& visitGroup) const override {
    forEachGroup(store_, runId_, visitGroup, DetailLevel::kAll, range);
  }

  bool needsReplay(const GameResult& game) const override {
    return std::ranges::any_of(worstLosses_,
                               [&](const WorstLosses& losses) { return losses.isCandidate(game); });
  }

  void handlePlayedGroup(const GroupResult& group, const MatchSummary& /*summary*/) override {
    for (WorstLosses& losses : worstLosses_) {
      for (int rotation = 0; rotation < group.getSeatCount(); ++rotation) losses.addGame(group, rotation);
    }
    for (GameResult& game : pendingGroups_.emplace_back(group).games) game.replay = nullptr;
  }

  void handleTick(const MatchSummary& /*summary*/) override {
    // Bounds the results lost on SIGKILL. Each commit waits for fsync, so a commit per group would dominate
    // the run time of fast games.
    constexpr std::chrono::milliseconds kCommitInterval(250);
    if (std::chrono::steady_clock::now() - lastCommitTime_ >= kCommitInterval) commitPendingGroups();
  }

  void handleMatchEnd() override { commitPendingGroups(); }

 private:
  void commitPendingGroups() {
    if (pendingGroups_.empty()) return;
    // Clear pendingGroups_ first, so that a failed write (such as on a full disk) is not retried.
    const std::vector<GroupResult> groups = std::exchange(pendingGroups_, {});
    Transaction transaction(store_.getDatabase());
    insertGroups(store_.getDatabase(), runId_, groups);
    for (const Bot* bot : lineup_) {
      if (bot->identity) insertFileRecords(store_, bot->computeDigest(), listFileRecords(*bot));
    }
    for (WorstLosses& losses : worstLosses_) losses.insertNewLosses(store_, runId_);
    transaction.commitChanges();
    lastCommitTime_ = std::chrono::steady_clock::now();
  }

  Store& store_;
  size_t maxLossCount_;
  int64_t runId_ = 0;
  Lineup lineup_;
  std::vector<GroupResult> pendingGroups_;
  std::deque<WorstLosses> worstLosses_;  // not a vector, because an atomic cannot move
  std::chrono::steady_clock::time_point lastCommitTime_;
};

}  // namespace

void attachStore(MatchConfig& config, Store& store, size_t maxLossCount) {
  const auto recorder = std::make_shared<RunRecorder>(store, maxLossCount);
  config.observers.push_back(recorder);
  config.history = recorder;
}

}  // namespace turf
