#include "arena/league/matchmaking.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace turf {
namespace {

// Each weight falls harmonically, so every active bot keeps a share of the games.
std::vector<double> computeBotWeights(const RatingModel& model, const std::vector<int>& activeBots) {
  constexpr double kNewestWeight = 2;  // relative to the best bot
  std::vector<double> weights(model.strengths.size());
  for (const auto [index, bot] : std::views::enumerate(activeBots)) {
    const auto strongerCount = std::ranges::count_if(
        activeBots, [&](int other) { return model.strengths[other] > model.strengths[bot]; });
    weights[bot] = 1 / static_cast<double>(1 + strongerCount) +
                   kNewestWeight / static_cast<double>(std::ssize(activeBots) - index);
  }
  return weights;
}

// The growth of the Fisher information's determinant by one group, as in a D-optimal design: the variance of
// the rating difference, times the group's information about it.
double computeInformationGain(const RatingModel& model, int first, int second) {
  // Bots that no chain of games connects cannot be compared at all. This exceeds any other gain.
  constexpr double kUnconnectedGain = 1000;
  if (model.groups[first] != model.groups[second]) return kUnconnectedGain;
  const auto& covariances = model.covariances;
  const double variance =
      covariances[first][first] + covariances[second][second] - 2 * covariances[first][second];
  const double expectedScore = 1 / (1 + std::exp(model.strengths[second] - model.strengths[first]));
  return variance * expectedScore * (1 - expectedScore);
}

std::vector<int> selectBots(const RatingModel& model, const std::vector<int>& activeBots, int lineupSize) {
  const std::vector<double> weights = computeBotWeights(model, activeBots);
  const auto computeUtility = [&](int first, int second) {
    return (weights[first] + weights[second]) * computeInformationGain(model, first, second);
  };
  std::vector<int> bots;
  double maxUtility = 0;
  for (const int first : activeBots) {
    for (const int second : activeBots) {
      if (first >= second || (!bots.empty() && computeUtility(first, second) <= maxUtility)) continue;
      maxUtility = computeUtility(first, second);
      bots = {first, second};
    }
  }
  const auto computeAddedUtility = [&](int candidate) {
    if (std::ranges::contains(bots, candidate)) return std::numeric_limits<double>::lowest();
    double utility = 0;
    for (const int bot : bots) utility += computeUtility(bot, candidate);
    return utility;
  };
  while (std::ssize(bots) < lineupSize) bots.push_back(std::ranges::max(activeBots, {}, computeAddedUtility));
  std::ranges::sort(bots);
  return bots;
}

}  // namespace

void PairingTable::addOutcomes(int bot, int opponent, OutcomeCounts groupCounts) {
  if (bot > opponent) std::ranges::reverse(groupCounts);
  addCounts(counts_[std::minmax({bot, opponent})], groupCounts);
}

std::vector<Pairing> PairingTable::listPairings() const {
  std::vector<Pairing> pairings;
  pairings.reserve(counts_.size());
  for (const auto& [bots, counts] : counts_) pairings.push_back({bots.first, bots.second, counts});
  return pairings;
}

int64_t PairingTable::countGroups(int bot) const {
  int64_t groupCount = 0;
  for (const auto& [bots, counts] : counts_) {
    if (bots.first == bot || bots.second == bot) groupCount += sumCounts(counts);
  }
  return groupCount;
}

MatchProposal proposeMatch(int botCount, const PairingTable& table, const std::vector<int>& activeBots,
                           int seatCount) {
  // A match adds at most an eighth to the groups of any of its bots, so their ratings change little in it.
  constexpr int64_t kGrowthDivisor = 8;
  constexpr int64_t kMinGroupCount = 4;
  const std::vector<int> bots = selectBots(fitRatingModel(botCount, table.listPairings()), activeBots,
                                           std::ssize(activeBots) < seatCount ? 2 : seatCount);
  const int64_t fewestGroupCount =
      std::ranges::min(bots | std::views::transform([&](int bot) { return table.countGroups(bot); }));
  return {bots, std::max(kMinGroupCount, fewestGroupCount / kGrowthDivisor)};
}

}  // namespace turf
