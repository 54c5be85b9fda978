// What Trainer delegates to a device.
#pragma once

#include "arena/train/checkpoint.hpp"
#include "arena/train/loss.hpp"

namespace turf {

struct IterationMetrics {
  LossMetrics loss;
  int64_t gameCount = 0;
  int64_t turnCount = 0;
};

struct RoundResult {
  int64_t sampleCount;
  IterationMetrics metrics;
};

// A back end refers to a checkpoint, which is complete between two rounds.
class TrainingBackend {
 public:
  virtual ~TrainingBackend() = default;

  // Plays games, then trains one epoch on their positions. Updates the checkpoint's model and optimizerState.
  virtual RoundResult runRound(Random& random) = 0;
};

}  // namespace turf
