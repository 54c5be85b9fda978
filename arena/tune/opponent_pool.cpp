#include "arena/tune/opponent_pool.hpp"

#include <cmath>
#include <map>

#include "arena/storage/games.hpp"

namespace turf {
namespace {

std::vector<PoolOpponent> loadPoolRuns(const Store& store, int64_t tuningId) {
  Statement rows = store.getDatabase().prepareQuery(
      "SELECT spec, tuned_run, start_run FROM tuning_opponents WHERE tuning = ?", tuningId);
  return rows.fetchRows(&PoolOpponent::spec, &PoolOpponent::tunedRunId, &PoolOpponent::startRunId);
}

struct SeedScores {
  double startSum = 0;
  double tunedSum = 0;
  size_t runCount = 0;
};

}  // namespace

double computeGroupScore(const GroupResult& group) {
  const Matchup matchup = createMatchup(std::vector<int>(group.games.size()), kA);
  return static_cast<double>(group.getHalfPoints(matchup)) /
         (2 * matchup.getComparisonCount() * group.getSeatCount());
}

void savePoolRuns(Store& store, int64_t tuningId, const std::vector<PoolOpponent>& opponents) {
  Transaction transaction(store.getDatabase());
  Statement row(store.getDatabase(), "INSERT OR REPLACE INTO tuning_opponents VALUES (?, ?, ?, ?, ?)");
  int index = 0;
  for (const PoolOpponent& opponent : opponents)
    row.bindValues(tuningId, index++, opponent.spec, opponent.tunedRunId, opponent.startRunId)
        .executeUpdate();
  transaction.commitChanges();
}

std::optional<PoolComparison> loadPoolComparison(const Store& store, int64_t tuningId) {
  const std::vector<PoolOpponent> opponents = loadPoolRuns(store, tuningId);
  // One seed is one observation, since its games against different opponents are correlated.
  std::map<int64_t, SeedScores> scoresByIndex;
  const auto addRun = [&](int64_t runId, double SeedScores::* sum) {
    const auto addGroup = [&](const GroupResult& group) {
      SeedScores& scores = scoresByIndex[group.index];
      scores.*sum += computeGroupScore(group) / static_cast<double>(opponents.size());
      ++scores.runCount;
    };
    forEachGroup(store, runId, addGroup, DetailLevel::kAll, {});
  };
  for (const PoolOpponent& opponent : opponents) {
    addRun(opponent.startRunId, &SeedScores::startSum);
    addRun(opponent.tunedRunId, &SeedScores::tunedSum);
  }
  std::erase_if(scoresByIndex, [&](const auto& item) { return item.second.runCount < 2 * opponents.size(); });
  if (scoresByIndex.empty()) return std::nullopt;

  const auto seedCount = static_cast<double>(scoresByIndex.size());
  PoolComparison comparison;
  for (const auto& [index, scores] : scoresByIndex) {
    comparison.startScore += scores.startSum / seedCount;
    comparison.tunedScore += scores.tunedSum / seedCount;
  }
  // A prior observation of the largest deviation keeps a few equal differences from giving an error of 0.
  double squaredDeviationSum = 1;
  for (const auto& [index, scores] : scoresByIndex) {
    squaredDeviationSum +=
        std::pow(scores.tunedSum - scores.startSum - (comparison.tunedScore - comparison.startScore), 2);
  }
  comparison.differenceError = kZ95 * std::sqrt(squaredDeviationSum) / seedCount;
  return comparison;
}

}  // namespace turf
