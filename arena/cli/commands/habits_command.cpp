#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/cli/commands/commands.hpp"
#include "arena/cli/match_options.hpp"
#include "arena/diagnostics/behavior_statistics.hpp"
#include "arena/match/scheduler.hpp"
#include "arena/process/interruption.hpp"
#include "arena/text/strings.hpp"
#include "arena/text/text_table.hpp"
#include "arena/util/progress.hpp"

namespace turf {
namespace {

struct BehaviorMetric {
  const char* key;
  const char* label;
  int decimalCount;
  std::optional<double> value;
};

std::vector<BehaviorMetric> computeBehaviorMetrics(const BehaviorStatistics& statistics) {
  const auto computeRatio = [](int64_t sum, int64_t count) -> std::optional<double> {
    if (count == 0) return std::nullopt;
    return static_cast<double>(sum) / static_cast<double>(count);
  };
  return {{"first_attack", "turn of the first attack, mean", 1,
           computeRatio(statistics.firstAttackTurnSum, statistics.attackGameCount)},
          {"earliest_attack", "turn of the earliest attack", 0,
           computeRatio(statistics.earliestAttackTurn, statistics.attackGameCount > 0 ? 1 : 0)},
          {"recyclers", "recyclers built, a game", 1,
           computeRatio(statistics.recyclerCount, statistics.gameCount)},
          {"matter_held", "matter held, a turn of the fight", 1,
           computeRatio(statistics.unspentMatterSum, statistics.contestedTurnCount)},
          {"skipped_orders", "skipped orders", 0, statistics.skippedOrderCount},
          {"blocked_moves", "moves with no step to take", 0, statistics.blockedMoveCount},
          {"robots_onto_grass", "robots walked onto grass", 0, statistics.robotsLostToGrassCount},
          {"tiles_unfilled", "sealed tiles left unfilled", 0, statistics.unfilledTileCount}};
}

class HabitsCommand : public Subcommand {
  void declareOptions(Options& options) override {
    constexpr double kMaxGameCount = 1e12;
    constexpr double kMaxJobs = 1024;
    options.setDescription(
        "Measure two bots' play style and order errors over a match",
        "An attack is a move onto a tile that the opponent owns at the start of the turn.");
    options.addPositional("A", specs_[kA], "a bot");
    options.addPositional("B", specs_[kB], "its opponent");
    options.addOption("games,n", gameCount_, "N", "games to play").setRange(1, kMaxGameCount);
    gameOptions_.declareOptions(options, "play the seeds S, S+1, ... instead of the reference set");
    options.addOption("jobs,j", jobCount_, "J", "number of concurrent games").setRange(1, kMaxJobs);
    options.addFlag("json", json_, "print one JSON object, with each metric as [A, B]");
    options.addExample("turf habits ./mine @planner --games 400");
  }

  int run() override {
    const std::array<Bot, kRoleCount> bots = {resolveBot(specs_[kA]), resolveBot(specs_[kB])};
    const std::array<BehaviorStatistics, kRoleCount> statistics = collectStatistics({&bots[kA], &bots[kB]});
    const std::array metrics = {computeBehaviorMetrics(statistics[kA]),
                                computeBehaviorMetrics(statistics[kB])};
    Json object = {{"games", statistics[kA].gameCount}};
    TextTable table({fmt::format("{} games", statistics[kA].gameCount),
                     replaceControlCharacters(bots[kA].name), replaceControlCharacters(bots[kB].name)},
                    "l");
    for (size_t index = 0; index < metrics[kA].size(); ++index) {
      std::vector<std::string> row = {metrics[kA][index].label};
      for (const auto& side : metrics) {
        const BehaviorMetric& metric = side[index];
        object[metric.key].push_back(metric.value ? Json(*metric.value) : Json());
        row.push_back(metric.value ? fmt::format("{:.{}f}", *metric.value, metric.decimalCount) : "none");
      }
      table.addRow(row);
    }
    fmt::print("{}", json_ ? formatJson(object) + '\n' : table.toPlainText());
    return isInterrupted() ? kExitInterrupted : kExitSuccess;
  }

  std::array<BehaviorStatistics, kRoleCount> collectStatistics(const Lineup& lineup) const {
    const GameConfig gameConfig = gameOptions_.createGameConfig();
    const int64_t groupCount = computeGroupCount(gameCount_, kSeatCount);
    const InterruptionScope interruptionScope;
    ProgressBar progressBar(kSeatCount * groupCount, "games");
    std::array<BehaviorStatistics, kRoleCount> statistics;
    int64_t startedGroupCount = 0;
    SchedulerCallbacks callbacks;
    callbacks.claimNextGroupIndex = [&] {
      return startedGroupCount < groupCount ? std::optional(startedGroupCount++) : std::nullopt;
    };
    callbacks.playGroup = [&](GameRunner& runner, int64_t index) {
      return runner.playGroup(lineup, index, [](const GameResult& /*game*/) { return true; });
    };
    callbacks.consumeResult = [&](const GroupResult& group) {
      for (int rotation = 0; rotation < kSeatCount; ++rotation) {
        for (int side = 0; side < kRoleCount; ++side)
          statistics[side].addGame(getGameRecord(group.games[rotation]),
                                   mapSideToSeat(side, rotation, kSeatCount));
      }
      progressBar.updateProgress(statistics[kA].gameCount);
      return true;
    };
    runScheduler(callbacks, createBuiltinRunner, gameConfig, jobCount_);
    return statistics;
  }

  static constexpr int64_t kDefaultGameCount = 100;

  std::array<std::string, kRoleCount> specs_;
  int64_t gameCount_ = kDefaultGameCount;
  GameOptions gameOptions_;
  int jobCount_ = getAvailableCoreCount();
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> createHabitsCommand() { return std::make_unique<HabitsCommand>(); }

}  // namespace turf
