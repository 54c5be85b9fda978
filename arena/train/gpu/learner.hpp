// Trains a copy of a checkpoint's model and optimizer state on the device.
#pragma once

#include <optional>

#include "arena/train/backend.hpp"
#include "arena/train/gpu/device_array.hpp"

namespace turf::gpu {

class Learner {
 public:
  Learner(Accelerator& accelerator, Checkpoint& checkpoint, int threadCount);

  // Runs one epoch on `rollout`, whose samples `summaries` describes, and updates the checkpoint.
  RoundResult trainOnRollout(const Rollout& rollout, const std::vector<SampleSummary>& summaries,
                             Random& random);

 private:
  // Memory that depends on the largest batch so far.
  struct BatchMemory {
    int capacity;
    int rowCapacity;
    BatchStorage storage;
    DeviceArray<float> outputGradients;
  };

  struct BatchRange {
    int firstSample;
    int sampleCount;
    int rowCount;
  };

  void computeGradient(const Rollout& rollout, const BatchRange& range, const LossWeights& lossWeights);
  void applyGradient(float scale, float* squaredNorm);

  Accelerator& accelerator_;
  Checkpoint& checkpoint_;
  int threadCount_;
  DeviceArray<float> parameters_;
  DeviceArray<float> gradient_;
  DeviceArray<float> optimizerState_;
  DeviceArray<float> optimizerWorkspace_;
  DeviceArray<WeightedSample> samples_;
  DeviceArray<PolicyTotals> totals_;
  DeviceArray<float> squaredNorms_;  // of each batch's gradient
  std::optional<BatchMemory> batchMemory_;
  float maxGradientNorm_ = HUGE_VALF;
};

}  // namespace turf::gpu
