// Selects and batches the positions to backpropagate.
//
// Most positions have near-zero advantages and value error, and hence a near-zero gradient. Each is kept with
// a probability proportional to its error magnitude and weighted by the inverse, so the gradient is unbiased.
#pragma once

#include <span>
#include <vector>

#include "arena/train/checkpoint.hpp"
#include "arena/train/formulas.hpp"
#include "engine/random.hpp"

namespace turf {

// A sample with the mean error magnitude is kept with probability `samplingRate`. The results are shuffled.
std::vector<WeightedSample> sampleByImportance(std::span<const SampleError> errors, float samplingRate,
                                               Random& random);

struct EpochPlan {
  std::span<const WeightedSample> getBatch(size_t index) const {
    return {samples.data() + index * samples.size() / batchCount,
            samples.data() + (index + 1) * samples.size() / batchCount};
  }

  std::vector<WeightedSample> samples;
  size_t batchCount;
  LossWeights lossWeights;
  float gradientScale;  // turns a batch's weighted sum into a mean
};

EpochPlan planEpoch(std::span<const SampleError> errors, const Checkpoint& checkpoint, Random& random);

}  // namespace turf
