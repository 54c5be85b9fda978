#include "arena/train/importance_sampling.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "arena/train/schedule.hpp"

namespace turf {
namespace {

// Added to each sample's normalized squared error, whose mean is 2. It bounds the importance weights, since
// the entropy bonus and the ownership loss have a gradient even where that error is 0.
constexpr float kSquaredErrorFloor = 0.04F;

// The result is positive, so that it can be a divisor.
template <class Projection>
float computeMeanOf(std::span<const SampleError> errors, Projection projection) {
  double sum = 0;
  for (const SampleError& error : errors) sum += std::invoke(projection, error);
  return static_cast<float>(sum / std::max(1.0, static_cast<double>(errors.size()))) +
         std::numeric_limits<float>::min();
}

}  // namespace

std::vector<WeightedSample> sampleByImportance(std::span<const SampleError> errors, float samplingRate,
                                               Random& random) {
  const auto getSquaredValueError = [](const SampleError& error) {
    return error.valueError * error.valueError;
  };
  const float policyMean = computeMeanOf(errors, &SampleError::squaredPolicyGradient);
  const float valueMean = computeMeanOf(errors, getSquaredValueError);
  const auto getImportance = [&](const SampleError& error) {
    return std::sqrt(error.squaredPolicyGradient / policyMean + getSquaredValueError(error) / valueMean +
                     kSquaredErrorFloor);
  };
  const float probabilityScale = samplingRate / computeMeanOf(errors, getImportance);

  std::vector<WeightedSample> samples;
  for (size_t index = 0; index < errors.size(); ++index) {
    const float probability = std::min(1.F, probabilityScale * getImportance(errors[index]));
    if (random.nextFloat() >= probability) continue;
    samples.push_back({static_cast<int>(index), 1 / probability});
    std::swap(samples.back(), samples[random.nextInt(static_cast<int>(samples.size()))]);
  }
  return samples;
}

EpochPlan planEpoch(std::span<const SampleError> errors, const Checkpoint& checkpoint, Random& random) {
  const TrainingConfig& config = checkpoint.config;
  const size_t batchCount = std::max<size_t>(1, errors.size() / config.batchSize);
  LossWeights weights = {0, 0, config.valueLossWeight, 1};
  if (checkpoint.teacher.empty()) {
    weights = {std::sqrt(computeMeanOf(errors, &SampleError::decisionCount)) /
                   std::sqrt(computeMeanOf(errors, &SampleError::squaredAdvantage)),
               config.entropyWeight * computeDecayFactor(checkpoint), config.valueLossWeight, 0};
  }
  return {sampleByImportance(errors, config.samplingRate, random), batchCount, weights,
          static_cast<float>(batchCount) / std::max(1.F, static_cast<float>(errors.size()))};
}

}  // namespace turf
