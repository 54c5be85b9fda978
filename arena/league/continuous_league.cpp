#include "arena/league/continuous_league.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <ranges>
#include <set>
#include <thread>

#include "arena/league/matchmaking.hpp"
#include "arena/process/interruption.hpp"
#include "arena/storage/analysis.hpp"
#include "arena/storage/league_members.hpp"
#include "arena/storage/run_recorder.hpp"
#include "arena/storage/run_totals.hpp"
#include "arena/text/strings.hpp"
#include "arena/util/log.hpp"

namespace turf {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kMembershipPollInterval(200);

// Cancels the current match. Its finished groups are stored.
struct MembershipChanged : std::exception {};

// Makes a match append to its run without reading the stored games, and without planning a length that an
// interrupted league would leave incomplete.
class AppendOnlyHistory : public MatchHistory {
 public:
  AppendOnlyHistory(std::shared_ptr<MatchHistory> history, int64_t firstGroupIndex)
      : history_(std::move(history)), firstGroupIndex_(firstGroupIndex) {}

  bool containsRun(const MatchConfig& config) const override { return history_->containsRun(config); }
  int64_t openRun(const MatchConfig& config) override {
    MatchConfig unplannedConfig = config;
    unplannedConfig.groupCount = 0;
    return history_->openRun(unplannedConfig);
  }
  std::vector<GroupRange> listStoredRanges() const override { return {{0, firstGroupIndex_}}; }
  void visitStoredGroups(GroupRange /*range*/, const GroupVisitor& /*visitGroup*/) const override {}

 private:
  std::shared_ptr<MatchHistory> history_;
  int64_t firstGroupIndex_;
};

std::vector<std::string> listMemberDigests(const std::vector<LeagueMember>& members) {
  return members | std::views::transform([](const LeagueMember& member) { return member.snapshot.digest; }) |
         std::ranges::to<std::vector>();
}

class ContinuousLeague : public MatchObserver, public std::enable_shared_from_this<ContinuousLeague> {
 public:
  ContinuousLeague(Store& store, const ContinuousLeagueConfig& config)
      : store_(store), config_(config), seatCount_(config.baseConfig.gameConfig.referee.seatCount) {}

  int64_t runLeague() {
    const InterruptionScope interruptionScope;
    loadLeague();
    while (!isInterrupted() && countRemainingGroups() > 0) {
      try {
        pollStore();
        if (activeBots_.size() < 2) {
          std::this_thread::sleep_for(kMembershipPollInterval);
        } else {
          playNextMatch();
        }
      } catch (const MembershipChanged&) {
        loadLeague();
      }
    }
    return playedGameCount_;
  }

  void handlePlayedGroup(const GroupResult& group, const MatchSummary& summary) override {
    for (const auto& [side, opponentSide, matchup] : listSidePairings(lineupIndexes_)) {
      Outcomes outcomes;
      outcomes.addGroup(group, matchup, false);
      table_.addOutcomes(static_cast<int>(lineupIndexes_[side]),
                         static_cast<int>(lineupIndexes_[opponentSide]), outcomes.groupCounts);
    }
    for (const Forfeit& forfeit : listForfeits(group)) logFirstForfeit(summary.names[forfeit.side], forfeit);
    playedGameCount_ += group.getSeatCount();
    hasUnpublishedChanges_ = true;
  }

  void handleTick(const MatchSummary& /*summary*/) override { pollStore(); }

 private:
  // Reads the members and the stored totals. Until the members change, results are then tallied in memory.
  void loadLeague() {
    const Standings standings = computeStandings(store_, "", config_.baseConfig.gameConfig.referee);
    std::vector<std::string> digests;
    table_ = {};
    for (int row = 0; row < std::ssize(standings.rows); ++row) {
      digests.push_back(standings.rows[row].bot.digest);
      for (int column = 0; column < row; ++column) {
        const Outcomes& outcomes = standings.crossTable[row][column];
        if (outcomes.getGroupCount() > 0) table_.addOutcomes(row, column, outcomes.distinctGroupCounts);
      }
    }
    const std::vector<LeagueMember> members = loadActiveMembers(store_);
    memberDigests_ = listMemberDigests(members);
    activeBots_.clear();
    botsByIndex_.clear();
    for (const LeagueMember& member : members) {
      if (!std::ranges::contains(digests, member.snapshot.digest)) digests.push_back(member.snapshot.digest);
      const auto index =
          static_cast<int>(std::ranges::find(digests, member.snapshot.digest) - digests.begin());
      activeBots_.push_back(index);
      botsByIndex_.emplace(index, createSnapshotBot(member.name, member.snapshot));
    }
    botCount_ = static_cast<int>(digests.size());
    logInfo(members.size() < 2
                ? fmt::format("waiting for 2 bots, with {} so far; run `turf add NAME BOT`", members.size())
                : fmt::format("{} active bots; the newest is {}", members.size(), members.back().name));
    hasUnpublishedChanges_ = true;
  }

  // Publishes the standings when that is due. Throws MembershipChanged.
  void pollStore() {
    constexpr std::chrono::seconds kMinPublishInterval(2);
    constexpr int kPublishIntervalFactor = 10;  // bounds the share of time that a large league spends on it
    const Clock::time_point startTime = Clock::now();
    if (startTime < nextPollTime_) return;
    nextPollTime_ = startTime + kMembershipPollInterval;
    if (listMemberDigests(loadActiveMembers(store_)) != memberDigests_) throw MembershipChanged();
    if (!hasUnpublishedChanges_ || startTime < nextPublishTime_) return;
    config_.publishStandings();
    // During a match, the latest groups may not be committed yet.
    hasUnpublishedChanges_ = activeBots_.size() >= 2;
    nextPublishTime_ =
        startTime +
        std::max<Clock::duration>(kMinPublishInterval, kPublishIntervalFactor * (Clock::now() - startTime));
  }

  int64_t countRemainingGroups() const {
    if (!config_.maxGameCount) return std::numeric_limits<int64_t>::max();
    return (*config_.maxGameCount - playedGameCount_ + seatCount_ - 1) / seatCount_;
  }

  void playNextMatch() {
    // The lower bound keeps all jobs busy. The upper bound keeps opponents varied in a long-running league.
    constexpr int64_t kMinGroupsPerJob = 2;
    constexpr int64_t kMaxGroupsPerJob = 128;
    const MatchProposal proposal = proposeMatch(botCount_, table_, activeBots_, seatCount_);
    MatchConfig config = config_.baseConfig;
    const int64_t firstGroupIndex = selectLineupOrder(proposal.bots);
    for (const int64_t index : lineupIndexes_) config.bots.push_back(&getBot(index));
    const int64_t groupCount = std::clamp(proposal.groupCount, kMinGroupsPerJob * config.jobCount,
                                          kMaxGroupsPerJob * config.jobCount);
    config.groupCount = firstGroupIndex + std::min(groupCount, countRemainingGroups());
    // Replays are large, and a league has thousands of lineups.
    attachStore(config, store_, firstGroupIndex == 0 ? 1 : 0);
    config.history = std::make_shared<AppendOnlyHistory>(config.history, firstGroupIndex);
    config.observers.push_back(shared_from_this());
    playMatch(config);
  }

  const Bot& getBot(int64_t index) const { return botsByIndex_.at(static_cast<int>(index)); }

  // Sets lineupIndexes_ to the order of `bots` that has the longest stored run, and returns that run's end.
  // Another order would replay the run's seeds.
  int64_t selectLineupOrder(std::vector<int> bots) {
    int64_t endGroupIndex = -1;
    do {
      std::vector<int64_t> indexes;
      StoredRun run;
      run.gameConfig = config_.baseConfig.gameConfig;
      for (int side = 0; side < seatCount_; ++side) {
        const int sideOfTwoBots = isSideOfBotA(side) ? kA : kB;
        indexes.push_back(bots[std::ssize(bots) == seatCount_ ? side : sideOfTwoBots]);
        run.bots.emplace_back().digest = getBot(indexes.back()).computeDigest();
      }
      const std::optional<int64_t> runId = store_.findRun(run);
      const int64_t runEndIndex = runId ? store_.loadRun(*runId).endGroupIndex : 0;
      if (runEndIndex <= endGroupIndex) continue;
      endGroupIndex = runEndIndex;
      lineupIndexes_ = indexes;
    } while (std::ranges::next_permutation(bots).found);
    return endGroupIndex;
  }

  void logFirstForfeit(const std::string& name, const Forfeit& forfeit) {
    if (!forfeitedNames_.insert(name).second) return;
    logWarning(
        fmt::format("{} forfeited on seed {} in seat {}: {}; its further forfeits are counted but not logged",
                    name, forfeit.seed, forfeit.seat, truncateForDisplay(forfeit.detail)));
  }

  Store& store_;
  const ContinuousLeagueConfig& config_;
  int seatCount_;
  // Bot indexes cover every rated bot, since retired ones still connect the ratings of the others.
  int botCount_ = 0;
  PairingTable table_;
  std::vector<int> activeBots_;
  std::map<int, Bot> botsByIndex_;
  std::vector<std::string> memberDigests_;
  std::vector<int64_t> lineupIndexes_;  // of the current match, indexed by side
  std::set<std::string> forfeitedNames_;
  int64_t playedGameCount_ = 0;
  bool hasUnpublishedChanges_ = false;
  Clock::time_point nextPollTime_;
  Clock::time_point nextPublishTime_;
};

}  // namespace

int64_t playContinuousLeague(Store& store, const ContinuousLeagueConfig& config) {
  return std::make_shared<ContinuousLeague>(store, config)->runLeague();
}

}  // namespace turf
