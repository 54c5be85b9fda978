// Estimates an Elo difference and its 95% confidence interval from outcome counts.
#pragma once

#include <cstdint>
#include <vector>

namespace turf {

// A histogram over equally spaced scores from 0 to 1. With two seats, games are trinomial (lost, drawn, won)
// and groups are pentanomial (0, 0.5, 1, 1.5 and 2 points).
using OutcomeCounts = std::vector<int64_t>;

int64_t sumCounts(const OutcomeCounts& counts);
// Adds `counts` to `sum`. If their sizes differ, `sum` gets the coarsest spacing that holds both.
void addCounts(OutcomeCounts& sum, const OutcomeCounts& counts);

constexpr double kZ95 = 1.959963984540054;
constexpr double kDrawScore = 0.5;  // also the expected score at equal strength

// Moments of a sample of independent scores in [0, 1].
struct SampleMoments {
  double count = 0;
  double mean = 0.5;
  double variance = 0;
};

SampleMoments computeMoments(const OutcomeCounts& counts);

// For a zero-variance sample: the Clopper-Pearson upper bound on the probability of an unobserved outcome.
double computeUnobservedProbabilityBound(const SampleMoments& sample);

// Every field but the interval's ends is finite for any sample.
struct EloEstimate {
  double score;
  double scoreError;
  double elo;
  double error;  // half the interval's width, or the distance to its only finite end
  double los;    // likelihood of superiority of the first bot, in [0, 1]
  // The ends of the 95% interval, which is asymmetric in Elo. An unbounded end is infinite.
  double lowerElo;
  double upperElo;
};

EloEstimate estimateElo(const SampleMoments& sample);

struct NormalizedElo {
  double elo;
  double error;
};

// Normalized Elo scales the score by the standard deviation of group scores, so the number of games needed to
// detect a given difference is independent of the bots.
NormalizedElo computeNormalizedElo(const SampleMoments& groups);
// Normalized Elo per standard deviation of the group score.
double getNormalizedEloPerDeviation();

double convertScoreToElo(double score);
double convertEloToScore(double elo);

}  // namespace turf
