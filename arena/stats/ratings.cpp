#include "arena/stats/ratings.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace turf {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

// Strengths are fitted as natural log-odds.
constexpr double kEloPerLogOdds = 400 / M_LN10;

struct PairingEdge {
  int first;
  int second;
  SampleMoments observed;
  SampleMoments sample;  // as fitted
  double designEffect;
};

// Adds kPriorPairCount virtual pairs, half won and half lost, so that a score of 0 or 1 gives a finite rating
// and a wide interval.
SampleMoments applyPrior(const SampleMoments& sample) {
  constexpr double kPriorPairCount = 0.2;
  const double count = sample.count + kPriorPairCount;
  const double mean = (sample.count * sample.mean + kPriorPairCount * kDrawScore) / count;
  const double sumOfSquares =
      sample.count * (sample.variance + sample.mean * sample.mean) + kPriorPairCount * kDrawScore;
  return {count, mean, sumOfSquares / count - mean * mean};
}

std::vector<PairingEdge> listEdges(const std::vector<Pairing>& pairings) {
  std::vector<PairingEdge> edges;
  for (const Pairing& pairing : pairings) {
    const SampleMoments sample = computeMoments(pairing.groupCounts);
    // A bot's k - 1 comparisons in one game are correlated: by 1/3 for a random ranking, and by 1/2 if every
    // score difference is a difference of independent performances. The latter multiplies variances by k / 2.
    const double designEffect = static_cast<double>(pairing.botsPerGame) / 2;
    if (sample.count > 0)
      edges.push_back({pairing.first, pairing.second, sample, applyPrior(sample), designEffect});
  }
  return edges;
}

std::vector<int> findConnectedComponents(int botCount, const std::vector<PairingEdge>& edges) {
  std::vector<int> groups(botCount);
  std::iota(groups.begin(), groups.end(), 0);
  for (const PairingEdge& edge : edges) {
    const auto [keptGroup, mergedGroup] = std::minmax({groups[edge.first], groups[edge.second]});
    std::replace(groups.begin(), groups.end(), mergedGroup, keptGroup);
  }
  return groups;
}

double computeExpectedScore(const Vector& strengths, const PairingEdge& edge) {
  return 1 / (1 + std::exp(strengths[edge.second] - strengths[edge.first]));
}

// The factorized Hessian of the negative log-likelihood. Adding a block of ones for each connected component
// removes the singularity and constrains the component's mean to zero.
Eigen::LLT<Matrix> factorizeHessian(const Vector& strengths, const std::vector<PairingEdge>& edges,
                                    const std::vector<int>& groups) {
  const size_t botCount = groups.size();
  Matrix hessian(botCount, botCount);
  for (size_t row = 0; row < botCount; ++row) {
    for (size_t column = 0; column < botCount; ++column)
      hessian(row, column) = groups[row] == groups[column] ? 1 : 0;
  }
  for (const PairingEdge& edge : edges) {
    const double expected = computeExpectedScore(strengths, edge);
    const double weight = edge.sample.count * expected * (1 - expected);
    hessian(edge.first, edge.first) += weight;
    hessian(edge.second, edge.second) += weight;
    hessian(edge.first, edge.second) -= weight;
    hessian(edge.second, edge.first) -= weight;
  }
  return hessian.llt();
}

Matrix computeInverseHessian(const Vector& strengths, const std::vector<PairingEdge>& edges,
                             const std::vector<int>& groups) {
  return factorizeHessian(strengths, edges, groups)
      .solve(Matrix::Identity(strengths.size(), strengths.size()));
}

// Maximum-likelihood fit by Newton's method, with steps clipped to an infinity norm of 1.
Vector fitStrengths(const std::vector<PairingEdge>& edges, const std::vector<int>& groups) {
  constexpr int kMaxIterations = 100;
  constexpr double kTolerance = 1e-8;
  Vector strengths = Vector::Zero(std::ssize(groups));
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    Vector gradient = Vector::Zero(std::ssize(groups));
    for (const PairingEdge& edge : edges) {
      const double residual = edge.sample.count * (edge.sample.mean - computeExpectedScore(strengths, edge));
      gradient[edge.first] += residual;
      gradient[edge.second] -= residual;
    }
    const Vector newtonStep = factorizeHessian(strengths, edges, groups).solve(gradient);
    const double stepNorm = newtonStep.lpNorm<Eigen::Infinity>();
    strengths += newtonStep / std::max(stepNorm, 1.0);
    if (stepNorm < kTolerance) break;
  }
  return strengths;
}

std::vector<Rating> fitEdgeRatings(const std::vector<PairingEdge>& edges, const std::vector<int>& groups,
                                   int anchorIndex) {
  const auto botCount = static_cast<int>(groups.size());
  const Vector strengths = fitStrengths(edges, groups);
  const Matrix inverse = computeInverseHessian(strengths, edges, groups);

  std::vector<Rating> ratings;
  for (int bot = 0; bot < botCount; ++bot) {
    const bool isAnchored = anchorIndex != kNoAnchor && groups[anchorIndex] == groups[bot];
    // Sandwich estimator with each pairing's empirical variance: pairs vary less than the model predicts.
    double variance = 0;
    for (const PairingEdge& edge : edges) {
      const auto computeSensitivity = [&](int botIndex) {
        return inverse(botIndex, edge.first) - inverse(botIndex, edge.second);
      };
      const double sensitivity = computeSensitivity(bot) - (isAnchored ? computeSensitivity(anchorIndex) : 0);
      variance += sensitivity * sensitivity * edge.sample.count * edge.sample.variance * edge.designEffect;
    }
    ratings.push_back({(strengths[bot] - (isAnchored ? strengths[anchorIndex] : 0)) * kEloPerLogOdds,
                       kZ95 * std::sqrt(variance) * kEloPerLogOdds, groups[bot]});
  }
  return ratings;
}

using Reachability = Eigen::ArrayXX<bool>;

// Element (a, b) is whether a chain leads from a to b in which each bot scored against the next. Only then
// do the games put an upper bound on b's rating minus a's.
Reachability computeReachability(int botCount, const std::vector<PairingEdge>& edges) {
  Reachability reaches = Reachability::Constant(botCount, botCount, false);
  reaches.matrix().diagonal().fill(true);
  for (const PairingEdge& edge : edges) {
    reaches(edge.first, edge.second) |= edge.observed.mean > 0;
    reaches(edge.second, edge.first) |= edge.observed.mean < 1;
  }
  for (int via = 0; via < botCount; ++via) {
    for (int target = 0; target < botCount; ++target) {
      if (reaches(via, target)) reaches.col(target) = reaches.col(target) || reaches.col(via);
    }
  }
  return reaches;
}

// Sets each sweep that no other games contradict to the least extreme score that it allows at 95%. Returns
// whether there was any.
bool weakenSweeps(std::vector<PairingEdge>& edges, const Reachability& reaches) {
  bool hasSweep = false;
  for (PairingEdge& edge : edges) {
    if (reaches(edge.first, edge.second) && reaches(edge.second, edge.first)) continue;
    const double upsetProbability = computeUnobservedProbabilityBound(edge.observed);
    edge.sample = {edge.observed.count, edge.observed.mean > 0 ? 1 - upsetProbability : upsetProbability, 0};
    hasSweep = true;
  }
  return hasSweep;
}

}  // namespace

std::vector<Rating> fitRatings(int botCount, const std::vector<Pairing>& pairings, int anchorIndex) {
  constexpr double kUnbounded = std::numeric_limits<double>::infinity();
  std::vector<PairingEdge> edges = listEdges(pairings);
  const std::vector<int> groups = findConnectedComponents(botCount, edges);
  std::vector<Rating> ratings = fitEdgeRatings(edges, groups, anchorIndex);
  const Reachability reaches = computeReachability(botCount, edges);
  if (!weakenSweeps(edges, reaches)) return ratings;
  const std::vector<Rating> weakenedRatings = fitEdgeRatings(edges, groups, anchorIndex);
  for (int bot = 0; bot < botCount; ++bot) {
    // Without an anchor, the reference is half of the other bots, so that one outlier opens no other
    // interval.
    const bool isAnchored = anchorIndex != kNoAnchor && groups[anchorIndex] == groups[bot];
    const auto minReachedCount = 1 + std::ranges::count(groups, groups[bot]) / 2;
    const bool hasLowerBound =
        isAnchored ? reaches(bot, anchorIndex) : reaches.row(bot).count() >= minReachedCount;
    const bool hasUpperBound =
        isAnchored ? reaches(anchorIndex, bot) : reaches.col(bot).count() >= minReachedCount;
    if (hasLowerBound && hasUpperBound) continue;
    Rating& rating = ratings[bot];
    rating.lowerElo = hasLowerBound ? std::min(weakenedRatings[bot].lowerElo, rating.elo) : -kUnbounded;
    rating.upperElo = hasUpperBound ? std::max(weakenedRatings[bot].upperElo, rating.elo) : kUnbounded;
  }
  return ratings;
}

RatingModel fitRatingModel(int botCount, const std::vector<Pairing>& pairings) {
  const std::vector<PairingEdge> edges = listEdges(pairings);
  const std::vector<int> groups = findConnectedComponents(botCount, edges);
  const Vector strengths = fitStrengths(edges, groups);
  const Matrix inverse = computeInverseHessian(strengths, edges, groups);
  RatingModel model{{strengths.begin(), strengths.end()}, groups, {}};
  for (const auto& column : inverse.colwise()) model.covariances.emplace_back(column.begin(), column.end());
  return model;
}

}  // namespace turf
