// The self-play PPO training loop, on either back end.
#pragma once

#include <memory>

#include "arena/train/backend.hpp"

namespace turf {

class Trainer {
 public:
  // `backend` must refer to `checkpoint`.
  Trainer(Checkpoint& checkpoint, std::unique_ptr<TrainingBackend> backend)
      : checkpoint_(checkpoint), backend_(std::move(backend)) {}

  // Runs a round, and adds its metrics to `metrics`.
  void runIteration(IterationMetrics& metrics);

 private:
  void updateEmaAndPool();

  Checkpoint& checkpoint_;
  std::unique_ptr<TrainingBackend> backend_;
};

}  // namespace turf
