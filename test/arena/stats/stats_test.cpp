#include <gtest/gtest.h>

#include <cmath>

#include "arena/stats/ratings.hpp"
#include "arena/stats/sprt_simulation.hpp"
#include "arena/stats/spsa.hpp"
#include "arena/stats/turn_times.hpp"

namespace turf {
namespace {

// The reference values are from fastchess's tests.
TEST(Sprt, MatchesFastchessReferenceValues) {
  constexpr EloModel kNormalized = EloModel::kNormalized;
  EXPECT_NEAR((Sprt{0, 2, kNormalized}.computeLlr({365, 16618, 36229, 16974, 390})), 2.250, 0.001);
  EXPECT_NEAR((Sprt{-1.75, 0.25, kNormalized}.computeLlr({127, 4883, 10712, 5150, 104})), 3.010, 0.001);
  EXPECT_NEAR((Sprt{0, 5, kNormalized}.computeLlr({0, 0, 0, 0, 5550})), 111.8, 0.05);
  EXPECT_NEAR((Sprt{0.5, 2.5}.computeLlr({223, 9863, 21279, 10037, 246})), -3.074, 0.001);
  EXPECT_NEAR((Sprt{0, 2}.computeLlr({871, 26175, 55983, 26678, 821})), -4.979, 0.001);
  EXPECT_NEAR(Sprt().getUpperBound(), 2.944, 0.001);
  EXPECT_NEAR(Sprt().getLowerBound(), -2.944, 0.001);
}

TEST(Elo, MatchesFastchessReferenceValues) {
  const auto expectEstimates = [](const OutcomeCounts& pairs, const std::array<double, 5>& expected) {
    const EloEstimate estimate = estimateElo(computeMoments(pairs));
    const NormalizedElo normalized = computeNormalizedElo(computeMoments(pairs));
    const std::array actual = {estimate.elo, estimate.error, normalized.elo, normalized.error,
                               100 * estimate.los};
    for (size_t index = 0; index < expected.size(); ++index)
      EXPECT_NEAR(actual[index], expected[index], 0.006);
  };
  expectEstimates({34, 54, 63, 64, 75}, {55.58, 27.65, 57.94, 28.28, 100});
  expectEstimates({332, 433, 498, 333, 334}, {-8.64, 10.33, -9.17, 10.96, 5.05});
}

TEST(Elo, IntervalEndsAreAsymmetric) {
  const EloEstimate estimate = estimateElo(computeMoments({0, 0, 3, 0, 8}));
  EXPECT_NEAR(estimate.lowerElo, 175, 1);
  EXPECT_NEAR(estimate.upperElo, 928, 1);
  const EloEstimate sweep = estimateElo(computeMoments({0, 0, 0, 0, 10}));
  EXPECT_GT(sweep.lowerElo, 0);
  EXPECT_LT(sweep.lowerElo, sweep.elo);
  EXPECT_TRUE(std::isinf(sweep.upperElo));
}

TEST(OutcomeCounts, AdditionAlignsDifferentSpacings) {
  OutcomeCounts sum = {1, 2, 3};
  addCounts(sum, {10, 20, 30, 40});
  EXPECT_EQ(sum, (OutcomeCounts{11, 0, 20, 2, 30, 0, 43}));
}

TEST(Statistics, AreFiniteAndSymmetricOnRandomCounts) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    OutcomeCounts pairs(5);
    for (int64_t& count : pairs) count = random.nextInt(2) * random.nextInt(round % 2 == 0 ? 3 : 100000);
    const OutcomeCounts reversed = {pairs[4], pairs[3], pairs[2], pairs[1], pairs[0]};
    SCOPED_TRACE(testing::PrintToString(pairs));
    const EloEstimate estimate = estimateElo(computeMoments(pairs));
    ASSERT_GT(estimate.error, 0);
    ASSERT_NEAR(estimate.elo, -estimateElo(computeMoments(reversed)).elo, 1e-6);
    ASSERT_NEAR(estimate.error, estimateElo(computeMoments(reversed)).error, 1e-4);
    ASSERT_TRUE(std::isfinite(computeNormalizedElo(computeMoments(pairs)).elo + estimate.los));
    const double bound = 1 + random.nextInt(200);
    for (const EloModel model : {EloModel::kLogistic, EloModel::kNormalized}) {
      const double llr = Sprt{0, bound, model}.computeLlr(pairs);
      ASSERT_NEAR(llr, -(Sprt{-bound, 0, model}.computeLlr(reversed)), 1e-3 * (1 + std::abs(llr))) << bound;
    }
  }
}

TEST(Sprt, ErrorRatesMatchAlphaAndBeta) {
  Random random(1);
  for (const EloModel model : {EloModel::kLogistic, EloModel::kNormalized}) {
    const Sprt sprt{0, 60, model};
    EXPECT_NEAR(simulateSprt(sprt, sprt.elo0, 600, random).acceptedFraction, 0.05, 0.027);
    EXPECT_NEAR(simulateSprt(sprt, sprt.elo1, 600, random).acceptedFraction, 0.95, 0.027);
  }
}

// One seed of A against two copies of B, all equally strong. The seed favors some seats and one of the bots,
// so the six comparisons are correlated. Returns A's half points.
int simulateThreePlayerGroup(Random& random) {
  constexpr int kPlayerCount = 3;
  const std::array<double, kPlayerCount> seatBonuses = {random.nextFloat(), random.nextFloat(),
                                                        random.nextFloat()};
  const double bonusOfA = random.nextFloat() - 0.5;
  int halfPoints = 0;
  for (int seatOfA = 0; seatOfA < kPlayerCount; ++seatOfA) {
    const double scoreOfA = seatBonuses[seatOfA] + bonusOfA + random.nextFloat();
    for (int seat = 0; seat < kPlayerCount; ++seat)
      halfPoints += seat != seatOfA && scoreOfA > seatBonuses[seat] + random.nextFloat() ? 2 : 0;
  }
  return halfPoints;
}

TEST(Sprt, FalsePositiveRateWithThreePlayersIsWithinAlpha) {
  constexpr int kTestCount = 2000;
  const Sprt sprt{0, 50};
  Random random(1);
  double acceptedCount = 0;
  for (int test = 0; test < kTestCount; ++test) {
    OutcomeCounts groupCounts(13);
    SprtResult result = SprtResult::kUndecided;
    while (result == SprtResult::kUndecided) {
      ++groupCounts[simulateThreePlayerGroup(random)];
      result = sprt.classifyLlr(sprt.computeLlr(groupCounts));
    }
    acceptedCount += result == SprtResult::kH1 ? 1 : 0;
  }
  RecordProperty("false_positive_rate", std::to_string(acceptedCount / kTestCount));
  // Two standard errors of the simulation.
  EXPECT_LE(acceptedCount / kTestCount, sprt.alpha + 2 * std::sqrt(sprt.alpha / kTestCount));
}

TEST(Sprt, AcceptsH0WhenAllPairsAreTied) {
  EXPECT_LT((Sprt{0, 5}.computeLlr({0, 0, 300, 0, 0})), Sprt().getLowerBound());
}

OutcomeCounts simulatePairs(double eloDifference, int pairCount, Random& random) {
  OutcomeCounts pairs(5);
  const auto sampleHalfPoints = [&] { return random.nextFloat() < convertEloToScore(eloDifference) ? 2 : 0; };
  // At equal strength the seat decides half of the maps, a correlation that only paired statistics capture.
  for (int pair = 0; pair < pairCount; ++pair)
    ++pairs[random.nextInt(2) == 0 && eloDifference == 0 ? 2 : sampleHalfPoints() + sampleHalfPoints()];
  return pairs;
}

TEST(Ratings, IntervalsHave95PercentCoverage) {
  const std::vector<double> trueElos = {0, 0, 120, -80};
  Random random(1);
  int coveredCount = 0;
  for (int league = 0; league < 400; ++league) {
    std::vector<Pairing> pairings;
    for (const auto& [first, second] : {std::pair{0, 1}, {1, 2}, {2, 0}, {3, 2}}) {
      pairings.push_back({first, second, simulatePairs(trueElos[first] - trueElos[second], 100, random)});
    }
    const std::vector<Rating> ratings = fitRatings(4, pairings, 0);
    for (int bot = 1; bot < 4; ++bot)
      coveredCount += std::abs(ratings[bot].elo - trueElos[bot]) < ratings[bot].error ? 1 : 0;
  }
  EXPECT_NEAR(coveredCount / 1200.0, 0.95, 0.025);
}

TEST(Ratings, MatchPairwiseEloAndSeparateComponents) {
  const std::vector<Rating> ratings =
      fitRatings(4, {{0, 1, {34, 54, 63, 64, 75}}, {2, 3, {0, 0, 0, 0, 50}}}, 1);
  EXPECT_NEAR(ratings[0].elo, 55.58, 0.1);
  EXPECT_NEAR(ratings[0].error, 27.65, 0.1);
  EXPECT_EQ(ratings[1].elo, 0);
  EXPECT_NE(ratings[2].group, ratings[0].group);
  EXPECT_NEAR(ratings[2].elo, -ratings[3].elo, 1e-6);
  EXPECT_GT(ratings[2].elo, 300);
}

TEST(Ratings, SweepGivesOneSidedInterval) {
  const OutcomeCounts sweep = {0, 0, 0, 0, 50};
  const std::vector<Pairing> pairings = {{0, 1, {5, 5, 5, 5, 5}}, {1, 2, sweep}};
  const std::vector<Rating> anchored = fitRatings(3, pairings, 2);
  EXPECT_NEAR(anchored[1].lowerElo, estimateElo(computeMoments(sweep)).lowerElo, 0.1);
  EXPECT_LT(anchored[0].lowerElo, anchored[1].lowerElo);
  EXPECT_EQ(anchored[0].upperElo, INFINITY);
  EXPECT_EQ(anchored[2].upperElo, 0);
  const std::vector<Rating> centered = fitRatings(3, pairings);
  EXPECT_EQ(centered[0].upperElo, centered[0].elo + centered[0].error);
  EXPECT_EQ(centered[2].lowerElo, -INFINITY);
  EXPECT_LT(centered[2].upperElo, 0);
  // In a cycle of sweeps, every difference is bounded.
  EXPECT_LT(fitRatings(3, {{0, 1, sweep}, {1, 2, sweep}, {2, 0, sweep}}, 2)[0].upperElo, INFINITY);
}

TEST(TurnTimeHistogram, QuantileErrorIsWithinOneBucket) {
  TurnTimeHistogram times;
  for (int gameIndex = 0; gameIndex < 10; ++gameIndex)
    times.addPacked(packTurnTimes(std::vector<double>(199, 36.0)));
  times.addPacked(packTurnTimes({0, 48, 48, 48, 1e12}));
  EXPECT_NEAR(times.computeQuantile(0.5), 36.6, 0.6);
  EXPECT_NEAR(times.computeQuantile(0.999), 48.8, 0.8);
  EXPECT_EQ(TurnTimeHistogram().computeQuantile(0.5), 0);
}

TEST(Spsa, ConvergesFromDistantInitialValues) {
  const auto computeTrueElo = [](const Spsa::Values& point) {
    return -300 * std::pow(point[0] - 0.7, 2) - 4 * std::pow(point[1] - 3, 2);
  };
  const Spsa spsa({{0, 1, false}, {0, 10, true}}, {10000});
  Random random(1);
  std::vector<Spsa::Values> trajectory = {{0, 10}};
  for (int pair = 0; pair < 10000; ++pair) {
    Spsa::Values values = trajectory.back();
    const Spsa::Trial trial = spsa.createTrial(values, pair);
    ASSERT_EQ(trial.plus[1], std::clamp(std::round(trial.plus[1]), 0.0, 10.0));
    const auto sampleGameResult = [&] {
      return random.nextFloat() < convertEloToScore(computeTrueElo(trial.plus) - computeTrueElo(trial.minus))
                 ? 1
                 : -1;
    };
    spsa.applyUpdate(values, trial, sampleGameResult() + sampleGameResult());
    trajectory.push_back(values);
  }
  EXPECT_LT(computeTrueElo(trajectory.front()), -300);
  EXPECT_GT(computeTrueElo(spsa.computeTailAverage(trajectory)), -10);
}

}  // namespace
}  // namespace turf
