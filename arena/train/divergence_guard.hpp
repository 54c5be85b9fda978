// Detects a training run that has diverged, before it is saved over the last good network.
#pragma once

#include "arena/train/checkpoint.hpp"

namespace turf {

class DivergenceGuard {
 public:
  // The first reference network is `checkpoint`'s, with its featureMask applied.
  DivergenceGuard(const Checkpoint& checkpoint, int threadCount);

  // Throws std::runtime_error if a parameter is not finite, or if the model or its moving average loses
  // nearly every game to the reference and is much weaker against scripted bots. A moving average that beats
  // the reference replaces it, so that a slow decline is detected too.
  void checkCheckpoint(const Checkpoint& checkpoint);

 private:
  WeightBytes referenceWeights_;
  int threadCount_;
};

}  // namespace turf
