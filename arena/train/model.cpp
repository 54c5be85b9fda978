#include "arena/train/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "arena/train/layer_shape.hpp"

namespace turf {

Model::Model(NetworkArchitecture architecture) : architecture_(architecture) {
  if (architecture.trunkChannels % kLaneCount != 0 || architecture.hiddenChannels % kLaneCount != 0) {
    throw std::invalid_argument(fmt::format("--width and --hidden: expected multiples of {}, got {} and {}",
                                            kLaneCount, architecture.trunkChannels,
                                            architecture.hiddenChannels));
  }
  for (int layer = 0; layer <= architecture.getLayerCount(); ++layer)
    layerOffsets_.push_back(getLayerShape(architecture, layer).offset);
  parameters_.resize(layerOffsets_.back());
}

Model Model::initializeRandom(NetworkArchitecture architecture, Random& random) {
  // Residual and output layers get a small gain, so that the initial policy is near uniform at any depth.
  constexpr float kResidualInitGain = 0.1F;
  constexpr float kUniformToUnitVariance = 1.732F;
  Model model(architecture);
  for (int layer = 0; layer < architecture.getLayerCount(); ++layer) {
    const bool hasSmallGain = layer + 1 == architecture.getLayerCount() || (layer > 0 && layer % 2 == 0);
    const float bound = (hasSmallGain ? kResidualInitGain : 1) * kUniformToUnitVariance /
                        std::sqrt(static_cast<float>(architecture.getInputCount(layer)));
    std::generate(model.getWeights(layer), model.getBiases(layer),
                  [&] { return bound * (2 * random.nextFloat() - 1); });
  }
  // Under a uniform policy half of all purchases would be recyclers, and games would end before contact.
  constexpr float kInitialBuildBias = -2;
  model.getBiases(architecture.getLayerCount() - 1)[kBuild] = kInitialBuildBias;
  return model;
}

Model Model::fromQuantizedWeights(const WeightBytes& bytes) {
  Model model(readArchitecture(bytes));
  model.loadQuantizedWeights(bytes);
  return model;
}

void Model::loadQuantizedWeights(const WeightBytes& bytes) {
  const NetworkArchitecture sourceArchitecture = readArchitecture(bytes);
  if (sourceArchitecture.trunkChannels > architecture_.trunkChannels ||
      sourceArchitecture.hiddenChannels > architecture_.hiddenChannels ||
      sourceArchitecture.blockCount > architecture_.blockCount) {
    throw std::invalid_argument(fmt::format(
        "--width, --hidden and --blocks: expected at least {}, {} and {} for the --from network, "
        "got {}, {} and {}",
        sourceArchitecture.trunkChannels, sourceArchitecture.hiddenChannels, sourceArchitecture.blockCount,
        architecture_.trunkChannels, architecture_.hiddenChannels, architecture_.blockCount));
  }
  for (int block = sourceArchitecture.blockCount; block < architecture_.blockCount; ++block) {
    std::fill_n(getWeights(2 * block + 2), getWeightCount(2 * block + 2), 0.F);
  }
  forEachColumn(bytes,
                [&](int sourceLayer, int output, float scale, int bias, const uint8_t* quantizedWeights) {
                  const int layer = sourceLayer + 1 == sourceArchitecture.getLayerCount()
                                        ? architecture_.getLayerCount() - 1
                                        : sourceLayer;
                  getBiases(layer)[output] = static_cast<float>(bias) / kActivationScale;
                  for (int input = 0; input < architecture_.getInputCount(layer); ++input) {
                    getWeights(layer)[input * architecture_.getOutputCount(layer) + output] =
                        input < sourceArchitecture.getInputCount(sourceLayer)
                            ? scale * static_cast<float>(static_cast<int8_t>(quantizedWeights[input]))
                            : 0;
                  }
                });
}

}  // namespace turf
