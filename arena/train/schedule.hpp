// The hyperparameters that change during a run.
#pragma once

#include <algorithm>
#include <cmath>

#include "arena/train/checkpoint.hpp"

namespace turf {

// The unit of the hyperparameters that count samples.
inline double countMillionSamples(const Checkpoint& checkpoint) {
  constexpr double kMillion = 1e6;
  return static_cast<double>(checkpoint.sampleCount) / kMillion;
}

// The current multiplier of learningRate, entropyWeight and localAdvantageWeight: an inverse square root,
// which reaches 0.5 at decaySampleCount.
inline float computeDecayFactor(const Checkpoint& checkpoint) {
  constexpr double kHalvingCoefficient = 3;
  return static_cast<float>(1 / std::sqrt(1 + kHalvingCoefficient * countMillionSamples(checkpoint) /
                                                  checkpoint.config.decaySampleCount));
}

// The rate of the next optimizer step.
inline float computeLearningRate(const Checkpoint& checkpoint) {
  const TrainingConfig& config = checkpoint.config;
  const double annealedFraction =
      config.annealingSampleCount > 0
          ? std::min(1.0, countMillionSamples(checkpoint) / config.annealingSampleCount)
          : 0;
  // The warm-up is cubic, since steps taken before the optimizer's covariances converge damage a trained
  // network.
  constexpr int kWarmupExponent = 3;
  const double warmupFraction =
      std::min(1.0, static_cast<double>(checkpoint.optimizerState.stepCount + 1) / config.warmupStepCount);
  return config.learningRate * computeDecayFactor(checkpoint) *
         static_cast<float>((1 - annealedFraction) * std::pow(warmupFraction, kWarmupExponent));
}

}  // namespace turf
