// The forward and backward pass of the float network for one position.
#pragma once

#include <vector>

#include "arena/train/model.hpp"
#include "bot/network/observation.hpp"

namespace turf {

// Reuses its buffers across positions for cache locality. Use one instance per thread.
class Backpropagator {
 public:
  explicit Backpropagator(const Model& model);

  // The float computation that Network::evaluate approximates.
  const std::vector<float>& runForward(const Observation& observation);
  // Accumulates into `gradient`. `outputGradients` refers to the outputs of the last runForward call.
  void runBackward(const Observation& observation, const std::vector<float>& outputGradients,
                   Model& gradient);

 private:
  void multiplyByWeights(int layer, const float* in, float* out, int tileCount) const;
  void backpropagateLayer(int layer, const float* in, const float* outputGradients, float* inputGradients,
                          int tileCount, Model& gradient) const;

  const Model& model_;
  Model transposed_;  // GEMM with a precomputed transpose is 25% faster
  std::vector<float> workspace_;
  std::vector<float> outputs_;
};

}  // namespace turf
