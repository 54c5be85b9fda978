#include "arena/stats/sprt_simulation.hpp"

#include <array>
#include <cmath>

namespace turf {
namespace {

constexpr size_t kPentanomialSize = 5;
using OutcomeProbabilities = std::array<double, kPentanomialSize>;

// Models two similar bots in this game: few draws, and about half of the pairs tied. An Elo advantage moves
// probability mass from 0-point pairs to 2-point pairs.
OutcomeProbabilities computeOutcomeProbabilities(double elo, EloModel model) {
  constexpr OutcomeProbabilities kEqualStrengthProbabilities = {0.2, 0.04, 0.52, 0.04, 0.2};
  constexpr double kEqualStrengthVariance = 0.105;
  const double standardDeviations = elo / getNormalizedEloPerDeviation();
  const double scoreAdvantage =
      model == EloModel::kLogistic
          ? convertEloToScore(elo) - kDrawScore
          : standardDeviations *
                std::sqrt(kEqualStrengthVariance / (1 + standardDeviations * standardDeviations));
  OutcomeProbabilities probabilities = kEqualStrengthProbabilities;
  probabilities.front() -= scoreAdvantage;
  probabilities.back() += scoreAdvantage;
  return probabilities;
}

size_t sampleOutcome(const OutcomeProbabilities& probabilities, Random& random) {
  double remainingMass = random.nextFloat();
  size_t outcome = 0;
  while (outcome + 1 < probabilities.size() && remainingMass >= probabilities[outcome])
    remainingMass -= probabilities[outcome++];
  return outcome;
}

}  // namespace

SprtSimulationResult simulateSprt(const Sprt& sprt, double trueElo, int testCount, Random& random) {
  const OutcomeProbabilities probabilities = computeOutcomeProbabilities(trueElo, sprt.model);
  double acceptedCount = 0;
  double gameCount = 0;
  for (int test = 0; test < testCount; ++test) {
    OutcomeCounts pairs(kPentanomialSize);
    SprtResult result = SprtResult::kUndecided;
    for (; result == SprtResult::kUndecided; gameCount += 2) {
      ++pairs[sampleOutcome(probabilities, random)];
      result = sprt.classifyLlr(sprt.computeLlr(pairs));
    }
    if (result == SprtResult::kH1) ++acceptedCount;
  }
  return {acceptedCount / testCount, gameCount / testCount};
}

}  // namespace turf
