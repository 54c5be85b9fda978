#include "arena/train/importance_sampling.hpp"

#include <gtest/gtest.h>

namespace turf {
namespace {

TEST(ImportanceSampling, PrefersLargeErrorsWithUnbiasedWeights) {
  constexpr int kLowErrorSampleCount = 50;
  std::vector<SampleError> errors(kLowErrorSampleCount + 2);
  for (SampleError& error : errors) error.addDecision(0.01F, 0.5F);
  errors[0].addDecision(-1, 0.5F);
  errors[1].valueError = 1;

  constexpr int kTrialCount = 400;
  Random random(1);
  // The last element sums the samples with a low error.
  std::array<int, 3> selectionCounts{};
  std::array<double, 3> weights{};
  for (int trial = 0; trial < kTrialCount; ++trial) {
    for (const WeightedSample& sample : sampleByImportance(errors, 0.4F, random)) {
      ++selectionCounts[std::min(sample.index, 2)];
      weights[std::min(sample.index, 2)] += sample.weight / kTrialCount;
    }
  }
  for (const int index : {0, 1}) {
    EXPECT_EQ(selectionCounts[index], kTrialCount);
    EXPECT_NEAR(weights[index], 1, 1e-4);
  }
  EXPECT_LT(selectionCounts[2], kLowErrorSampleCount * kTrialCount / 4);
  EXPECT_NEAR(weights[2] / kLowErrorSampleCount, 1, 0.05);
}

TEST(ImportanceSampling, IsUniformForZeroErrors) {
  Random random(1);
  const std::vector<WeightedSample> samples = sampleByImportance(std::vector<SampleError>(100), 0.5F, random);
  EXPECT_NEAR(static_cast<double>(samples.size()), 50, 15);
  for (const WeightedSample& sample : samples) EXPECT_NEAR(sample.weight, 2, 1e-4);
}

}  // namespace
}  // namespace turf
