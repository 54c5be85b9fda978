#include "arena/stats/sprt.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace turf {
namespace {

using OutcomeArray = std::vector<double>;

constexpr double kMinOutcomeCount = 0.001;
constexpr double kTolerance = 1e-12;

double computeDotProduct(const OutcomeArray& left, const OutcomeArray& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

OutcomeArray listOutcomeScores(size_t outcomeCount) {
  OutcomeArray scores(outcomeCount);
  for (size_t outcome = 0; outcome < outcomeCount; ++outcome)
    scores[outcome] = static_cast<double>(outcome) / static_cast<double>(outcomeCount - 1);
  return scores;
}

// The maximum-likelihood distribution for `observed`, subject to `values` having mean zero. It has the form
// observed / (1 + x * value). The Lagrange multiplier x is found by Newton's method with a bisection
// fallback.
OutcomeArray fitConstrainedMle(const OutcomeArray& observed, const OutcomeArray& values) {
  constexpr int kMaxIterations = 100;
  const auto [minimum, maximum] = std::minmax_element(values.begin(), values.end());
  double low = -1 / *maximum;
  double high = -1 / *minimum;
  double x = 0;
  OutcomeArray fitted(observed.size());
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    double slope = 0;
    for (size_t outcome = 0; outcome < observed.size(); ++outcome) {
      const double weight = 1 / (1 + x * values[outcome]);
      fitted[outcome] = observed[outcome] * weight;
      slope += fitted[outcome] * weight * values[outcome] * values[outcome];
    }
    const double mean = computeDotProduct(fitted, values);
    if (std::abs(mean) < kTolerance) break;
    (mean > 0 ? low : high) = x;
    x += mean / slope;
    if (x <= low || x >= high) x = (low + high) / 2;
  }
  return fitted;
}

OutcomeArray fitLogistic(const OutcomeArray& observed, double elo) {
  OutcomeArray values = listOutcomeScores(observed.size());
  for (double& value : values) value -= convertEloToScore(elo);
  return fitConstrainedMle(observed, values);
}

// The constraint depends on the fitted distribution's variance, so it is linearized and refitted iteratively
// (Van den Bergh, "Comments on normalized Elo").
OutcomeArray fitNormalized(const OutcomeArray& observed, double elo) {
  constexpr int kRefitCount = 10;
  const double standardDeviations = elo / getNormalizedEloPerDeviation();
  const OutcomeArray scores = listOutcomeScores(observed.size());
  OutcomeArray fitted(observed.size(), 1 / static_cast<double>(observed.size()));
  for (int refit = 0; refit < kRefitCount; ++refit) {
    const double mean = computeDotProduct(fitted, scores);
    OutcomeArray squaredDeviations(observed.size());
    for (size_t outcome = 0; outcome < observed.size(); ++outcome)
      squaredDeviations[outcome] = std::pow(scores[outcome] - mean, 2);
    const double variance = computeDotProduct(fitted, squaredDeviations);
    OutcomeArray values(observed.size());
    for (size_t outcome = 0; outcome < observed.size(); ++outcome) {
      values[outcome] =
          scores[outcome] - kDrawScore -
          standardDeviations * std::sqrt(variance) * (1 + squaredDeviations[outcome] / variance) / 2;
    }
    const auto [minimum, maximum] = std::minmax_element(values.begin(), values.end());
    if (*minimum >= 0 || *maximum <= 0) break;
    fitted = fitConstrainedMle(observed, values);
  }
  return fitted;
}

}  // namespace

double Sprt::computeLlr(const OutcomeCounts& groupCounts) const {
  if (sumCounts(groupCounts) == 0) return 0;
  OutcomeArray observed(groupCounts.size());
  for (size_t outcome = 0; outcome < observed.size(); ++outcome) {
    observed[outcome] = std::max(static_cast<double>(groupCounts[outcome]), kMinOutcomeCount);
  }
  const double total = std::accumulate(observed.begin(), observed.end(), 0.0);
  for (double& probability : observed) probability /= total;
  const auto fitDistribution = model == EloModel::kLogistic ? fitLogistic : fitNormalized;
  const OutcomeArray underH0 = fitDistribution(observed, elo0);
  OutcomeArray ratios = fitDistribution(observed, elo1);
  for (size_t outcome = 0; outcome < observed.size(); ++outcome)
    ratios[outcome] = std::log(ratios[outcome] / underH0[outcome]);
  return total * computeDotProduct(observed, ratios);
}

double Sprt::getLowerBound() const { return std::log(beta / (1 - alpha)); }
double Sprt::getUpperBound() const { return std::log((1 - beta) / alpha); }

SprtResult Sprt::classifyLlr(double llr) const {
  return llr >= getUpperBound()   ? SprtResult::kH1
         : llr <= getLowerBound() ? SprtResult::kH0
                                  : SprtResult::kUndecided;
}

std::string_view toString(EloModel model) { return model == EloModel::kLogistic ? "logistic" : "normalised"; }

EloModel parseEloModel(std::string_view name) {
  return name == toString(EloModel::kLogistic) ? EloModel::kLogistic : EloModel::kNormalized;
}

std::string_view toString(SprtResult result) {
  if (result == SprtResult::kUndecided) return "undecided";
  return result == SprtResult::kH0 ? "H0" : "H1";
}

}  // namespace turf
