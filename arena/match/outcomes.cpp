#include "arena/match/outcomes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace turf {

void Outcomes::resizeCounts(const Matchup& matchup, int seatCount) {
  const int maxHalfPoints = 2 * matchup.getComparisonCount();
  gameCounts.resize(maxHalfPoints + 1);
  groupCounts.resize(maxHalfPoints * seatCount + 1);
  distinctGroupCounts.resize(groupCounts.size());
}

void Outcomes::addGroup(const GroupResult& group, const Matchup& matchup, bool isDuplicate) {
  resizeCounts(matchup, group.getSeatCount());
  for (const GameResult& game : group.games) ++gameCounts[game.getHalfPoints(matchup)];
  const int halfPoints = group.getHalfPoints(matchup);
  ++groupCounts[halfPoints];
  if (!isDuplicate) ++distinctGroupCounts[halfPoints];
  const double margin = group.getMargin(matchup) / group.getSeatCount();
  marginSum += margin;
  squaredMarginSum += margin * margin;
}

Outcomes Outcomes::toOpponentPerspective() const {
  Outcomes swapped = *this;
  std::reverse(swapped.gameCounts.begin(), swapped.gameCounts.end());
  std::reverse(swapped.groupCounts.begin(), swapped.groupCounts.end());
  std::reverse(swapped.distinctGroupCounts.begin(), swapped.distinctGroupCounts.end());
  swapped.marginSum = -marginSum;
  return swapped;
}

Outcomes& Outcomes::operator+=(const Outcomes& other) {
  addCounts(gameCounts, other.gameCounts);
  addCounts(groupCounts, other.groupCounts);
  addCounts(distinctGroupCounts, other.distinctGroupCounts);
  marginSum += other.marginSum;
  squaredMarginSum += other.squaredMarginSum;
  return *this;
}

int64_t Outcomes::getWinCount() const {
  return std::reduce(gameCounts.rbegin(), gameCounts.rbegin() + std::ssize(gameCounts) / 2);
}

int64_t Outcomes::getLossCount() const {
  return std::reduce(gameCounts.begin(), gameCounts.begin() + std::ssize(gameCounts) / 2);
}

int64_t Outcomes::getDuplicateGroupCount() const { return getGroupCount() - sumCounts(distinctGroupCounts); }

SampleMoments Outcomes::computeMoments() const {
  SampleMoments moments = turf::computeMoments(distinctGroupCounts);
  moments.mean = turf::computeMoments(groupCounts).mean;
  return moments;
}

double Outcomes::computeMeanMargin() const {
  return getGroupCount() > 0 ? marginSum / static_cast<double>(getGroupCount()) : 0;
}

double Outcomes::computeMarginError() const {
  const double distinctGroupCount = computeMoments().count;
  if (distinctGroupCount == 0) return 0;
  const double variance =
      squaredMarginSum / static_cast<double>(getGroupCount()) - computeMeanMargin() * computeMeanMargin();
  return kZ95 * std::sqrt(std::max(variance, 0.0) / distinctGroupCount);
}

double Outcomes::computePairingGain() const {
  const double groupVariance = turf::computeMoments(groupCounts).variance;
  if (groupVariance <= 0) return 0;
  const double seatCount = static_cast<double>(getGameCount()) / static_cast<double>(getGroupCount());
  return turf::computeMoments(gameCounts).variance / seatCount / groupVariance;
}

}  // namespace turf
