// A quantized linear layer, and the kernel that applies it to a batch of tiles.
#pragma once

#include <cstdint>
#include <vector>

#include "bot/network/layout.hpp"
#include "engine/grid.hpp"

namespace turf {

constexpr int kRowBlockSize = 4;  // rowCount must be a multiple of this
// Bounds activations so that the sum over a tile's neighbors fits in int16_t.
constexpr int16_t kMaxActivation = INT16_MAX / kDirectionCount;

constexpr int padRowCount(int rowCount) {
  return (rowCount + kRowBlockSize - 1) / kRowBlockSize * kRowBlockSize;
}

struct Layer {
  int getWeightIndex(int input, int output) const {
    const int lane = output % kLaneCount;
    return (output - lane) * inputCount + input / 2 * 2 * kLaneCount + 2 * lane + input % 2;
  }

  int inputCount;
  int outputCount;
  std::vector<int16_t> weights;  // indexed [group of kLaneCount outputs][input pair][output][input]
  std::vector<float> quantizationScales;
  std::vector<int16_t> biases;
};

// How a result is written: stored in `out`, stored after clamping to [0, kMaxActivation], or added to `out`.
enum class Epilogue { kStore, kClippedRelu, kResidualAdd };

// Also accepts a rowCount of 1.
void applyLayer(const Layer& layer, Epilogue epilogue, const int16_t* in, int16_t* out, int rowCount);
using Kernel = decltype(&applyLayer);

}  // namespace turf
