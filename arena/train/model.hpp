// The network's float parameters, used in training.
#pragma once

#include <cstddef>
#include <vector>

#include "bot/network/layout.hpp"
#include "bot/network/network.hpp"
#include "engine/random.hpp"

namespace turf {

// Also stores gradients. layer_shape.hpp has the layout.
class Model {
 public:
  explicit Model(NetworkArchitecture architecture);  // zero-initialized
  static Model initializeRandom(NetworkArchitecture architecture, Random& random);
  static Model fromQuantizedWeights(const WeightBytes& bytes);

  const NetworkArchitecture& getArchitecture() const { return architecture_; }
  std::vector<float>& getParameters() { return parameters_; }
  const std::vector<float>& getParameters() const { return parameters_; }
  float* getWeights(int layer) { return &parameters_[layerOffsets_[layer]]; }
  const float* getWeights(int layer) const { return &parameters_[layerOffsets_[layer]]; }
  float* getBiases(int layer) { return getWeights(layer) + getWeightCount(layer); }
  const float* getBiases(int layer) const { return getWeights(layer) + getWeightCount(layer); }

  // Loads a network that is no larger in any dimension, preserving its function (as in Net2Net): additional
  // channels and blocks keep their incoming weights and get zero outgoing weights.
  void loadQuantizedWeights(const WeightBytes& bytes);

 private:
  int getWeightCount(int layer) const {
    return architecture_.getInputCount(layer) * architecture_.getOutputCount(layer);
  }

  NetworkArchitecture architecture_;
  std::vector<size_t> layerOffsets_;
  std::vector<float> parameters_;
};

}  // namespace turf
