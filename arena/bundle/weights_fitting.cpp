#include "arena/bundle/weights_fitting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "arena/bundle/bundle.hpp"
#include "arena/bundle/weights_source.hpp"
#include "arena/train/calibration.hpp"
#include "arena/train/quantizer.hpp"
#include "arena/util/log.hpp"

namespace turf {

WeightBytes fitWeights(const WeightBytes& weights, Sources sources, int limit, int calibrationSampleCount) {
  // 4 bits. Below that, the rounding error exceeds what GPTQ can compensate.
  constexpr int kLowestMaxLevel = 7;
  sources[kWeightsSourcePath] = formatWeightsSource(weights);
  const int excess = makeBundle(sources, limit).size - limit;
  if (excess <= 0) return weights;

  const std::ptrdiff_t packedLength = std::ssize(packWeights(weights));
  const std::ptrdiff_t availableLength = packedLength - excess - kSpareCharacterCount;
  const Model model = Model::fromQuantizedWeights(weights);
  const auto isFitting = [&](const OptimizerState& state, int maxLevel) {
    return std::ssize(packWeights(quantize(model, state, maxLevel))) <= availableLength;
  };
  if (!isFitting({}, kLowestMaxLevel)) return weights;

  const OptimizerState state = calibrateQuantizer(model, calibrationSampleCount);
  // More levels would gain less than the faster kernel does.
  const auto levels = std::views::iota(kLowestMaxLevel + 1, kMaxByteLayerWeight + 1);
  const int maxLevel =
      *std::ranges::partition_point(levels, [&](int level) { return isFitting(state, level); }) - 1;
  logWarning(fmt::format(
      "the network takes {} characters and {} are available, so it was requantized to {:.1f} bits "
      "a weight, with error compensation (GPTQ)",
      packedLength, availableLength, std::log2(2 * maxLevel + 1)));
  return quantize(model, state, maxLevel);
}

}  // namespace turf
