// A linear layer with 8-bit activations and 16-bit accumulators, which needs half of applyLayer's
// instructions and a quarter of its multiplications.
//
// Each input row is scaled to at most the Euclidean norm `maxInputNorm_` and rounded to bytes. By the
// Cauchy-Schwarz inequality no dot product then exceeds int16_t, so partial sums may wrap around. The scale
// is computed for each row (dynamic quantization), so the network needs no calibration.
//
// Winograd's inner-product identity gives two products for one multiplication. For inputs x, y and their
// weights v, w: (x + w)(y + v) = xv + yw + xy + vw, where xy depends only on the row and vw only on the
// output.
#pragma once

#include <cstdint>
#include <vector>

#include "bot/network/layer.hpp"
#include "bot/network/layout.hpp"

namespace turf {

// The largest magnitude of a weight that is in range.
constexpr int kMaxByteLayerWeight = 32;

class ByteLayer {
 public:
  // Covers the first `inputCount` inputs of `layer`, a multiple of kLaneCount. `isInputSigned` is false after
  // a ReLU.
  ByteLayer(const Layer& layer, bool isInputSigned, int inputCount);

  // Approximates applyLayer, with `biases` instead of the layer's and without the inputs that are not
  // covered. Returns false, with `out` unchanged, if the layer's shape, its weights or the inputs are out of
  // this kernel's range.
  // `in` and `out` must be padded to a multiple of kRowBlockSize rows.
  bool tryApply(const int16_t* biases, Epilogue epilogue, const int16_t* in, int16_t* out,
                int rowCount) const;

  int getInputCount() const { return inputCount_; }

 private:
  static constexpr int kMaxInputCount = kFeatureCount;

  // Two weights for each output of a group. Aligned, so that no load spans two cache lines.
  struct alignas(2 * kLaneCount) WeightPairs {
    int8_t bytes[2 * kLaneCount];
  };

  // Each element holds a 16-bit value twice, because only a 32-bit broadcast is a plain load.
  struct QuantizedRows {
    uint32_t pairs[kMaxTiles][kMaxInputCount / 2];
    uint32_t inputProducts[kMaxTiles];  // the sum of the terms xy
    uint32_t outputScales[kMaxTiles];   // in Q15, from a sum to an output whose scale is maxScale_
  };

  bool tryQuantize(const int16_t* in, int rowCount, QuantizedRows& rows) const;

  int inputCount_;
  int rowStride_;
  int outputCount_;
  float maxPartitionNorm_;            // keeps the sum of an input and a weight within a byte
  float maxInputNorm_ = 0;            // 0 if the layer is out of range
  float maxScale_;                    // of Layer::quantizationScales
  int16_t inputOffsets_[kLaneCount];  // make x + w an unsigned byte and y + v a signed one
  std::vector<WeightPairs> weights_;  // indexed [block of outputs][input pair][group]
  std::vector<int16_t> initialSums_;  // cancel inputOffsets_ and the terms vw
  std::vector<int16_t> scales_;       // relative to maxScale_, in Q15
};

}  // namespace turf
