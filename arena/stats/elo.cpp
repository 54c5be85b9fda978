#include "arena/stats/elo.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace turf {
namespace {

constexpr double kEloPerDecade = 400;
constexpr double kDecade = 10;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kTailProbability = 0.025;   // on each side of the 95% interval
constexpr double kUnboundedEloError = 1200;  // reported if the interval is unbounded on both sides

double computeStandardDeviation(const SampleMoments& sample) {
  if (sample.variance > 0) return std::sqrt(sample.variance);
  return kDrawScore * std::sqrt(computeUnobservedProbabilityBound(sample));
}

}  // namespace

double computeUnobservedProbabilityBound(const SampleMoments& sample) {
  return sample.count > 0 ? 1 - std::pow(kTailProbability, 1 / sample.count) : 1;
}

int64_t sumCounts(const OutcomeCounts& counts) { return std::reduce(counts.begin(), counts.end()); }

void addCounts(OutcomeCounts& sum, const OutcomeCounts& counts) {
  if (counts.empty()) return;
  if (sum.empty()) sum.resize(counts.size());
  const size_t stepCount = std::lcm(sum.size() - 1, counts.size() - 1);
  OutcomeCounts total(stepCount + 1);
  for (const OutcomeCounts* addend : {static_cast<const OutcomeCounts*>(&sum), &counts}) {
    for (size_t outcome = 0; outcome < addend->size(); ++outcome)
      total[outcome * stepCount / (addend->size() - 1)] += (*addend)[outcome];
  }
  sum = std::move(total);
}

SampleMoments computeMoments(const OutcomeCounts& counts) {
  double total = 0;
  double sum = 0;
  double sumOfSquares = 0;
  for (size_t outcome = 0; outcome < counts.size(); ++outcome) {
    const double score = static_cast<double>(outcome) / static_cast<double>(counts.size() - 1);
    const auto count = static_cast<double>(counts[outcome]);
    total += count;
    sum += count * score;
    sumOfSquares += count * score * score;
  }
  if (total == 0) return {};
  const double mean = sum / total;
  // Rounding would give a constant sample of an inexact score, such as 1/3, a tiny variance.
  const bool isConstant = std::ranges::max(counts) == sumCounts(counts);
  return {total, mean, isConstant ? 0 : sumOfSquares / total - mean * mean};
}

double convertScoreToElo(double score) { return kEloPerDecade * std::log10(score / (1 - score)); }
double convertEloToScore(double elo) { return 1 / (1 + std::pow(kDecade, -elo / kEloPerDecade)); }
double getNormalizedEloPerDeviation() { return 2 * kEloPerDecade / std::log(kDecade) / M_SQRT2; }

EloEstimate estimateElo(const SampleMoments& sample) {
  if (sample.count == 0)
    return {kDrawScore, kDrawScore, 0, kUnboundedEloError, kDrawScore, -kInfinity, kInfinity};
  const double score = sample.mean;
  const double standardError = computeStandardDeviation(sample) / std::sqrt(sample.count);
  double lowerBound = score - kZ95 * standardError;
  double upperBound = score + kZ95 * standardError;
  if (sample.variance <= 0) {
    lowerBound = score * (1 - computeUnobservedProbabilityBound(sample));
    upperBound = lowerBound + computeUnobservedProbabilityBound(sample);
  }
  // A score of 0 or 1 has infinite Elo, so it is smoothed with one virtual draw.
  const double minScore = kDrawScore / (sample.count + 1);
  const double elo = convertScoreToElo(score <= 0 ? minScore : score >= 1 ? 1 - minScore : score);
  const bool hasLowerBound = lowerBound > 0;
  const bool hasUpperBound = upperBound < 1 && score < 1;
  double error = kUnboundedEloError;
  if (hasLowerBound) error = elo - convertScoreToElo(lowerBound);
  if (hasUpperBound)
    error = hasLowerBound ? (convertScoreToElo(upperBound) - convertScoreToElo(lowerBound)) / 2
                          : convertScoreToElo(upperBound) - elo;
  const double los = std::erfc((kDrawScore - score) / (standardError * M_SQRT2)) / 2;
  return {score,
          std::max(score - lowerBound, upperBound - score),
          elo,
          error,
          los,
          hasLowerBound ? convertScoreToElo(lowerBound) : -kInfinity,
          hasUpperBound ? convertScoreToElo(upperBound) : kInfinity};
}

NormalizedElo computeNormalizedElo(const SampleMoments& groups) {
  if (groups.count == 0) return {0, kUnboundedEloError};
  return {(groups.mean - kDrawScore) / computeStandardDeviation(groups) * getNormalizedEloPerDeviation(),
          kZ95 / std::sqrt(groups.count) * getNormalizedEloPerDeviation()};
}

}  // namespace turf
