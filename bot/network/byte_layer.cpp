#include "bot/network/byte_layer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "bot/network/lane_vector.hpp"

namespace turf {
namespace {

// The sums that the inner loop keeps in registers. On Zen 1, 4 rows by 2 groups take 10% longer.
constexpr int kBlockRowCount = 2;
constexpr int kBlockGroupCount = 4;
constexpr int kBlockOutputCount = kBlockGroupCount * kLaneCount;
constexpr int kSumCount = kBlockRowCount * kBlockGroupCount;
constexpr float kQ15One = 1 << kQ15Bits;
constexpr float kRoundingOffset = 0.5F;
// Squares lose this many bits before they are summed, so that the sum cannot overflow.
constexpr int kSquareShift = 6;

// A partition is the inputs of a row that share an element of a PairVector. Its norm bounds each of them.
constexpr int kMaxSignedInput = INT8_MAX - kMaxByteLayerWeight;
constexpr int kMaxUnsignedInput = 150;

LaneVector broadcastLanePair(uint32_t pair) { return reinterpret_cast<LaneVector>(PairVector{} + pair); }

RowFloats convertToFloats(RowIntegers values) { return __builtin_convertvector(values, RowFloats); }

RowIntegers convertToIntegers(RowFloats values) { return __builtin_convertvector(values, RowIntegers); }

// Stores the low 16 bits of each element of `values` twice.
void storeDuplicated(RowIntegers values, uint32_t* target) {
  values = (values & UINT16_MAX) | values << kLaneBits;
  std::memcpy(target, &values, sizeof values);
}

}  // namespace

ByteLayer::ByteLayer(const Layer& layer, bool isInputSigned, int inputCount)
    : inputCount_(inputCount),
      rowStride_(layer.inputCount),
      outputCount_(layer.outputCount),
      maxPartitionNorm_(isInputSigned ? kMaxSignedInput : kMaxUnsignedInput),
      maxScale_(*std::max_element(layer.quantizationScales.begin(), layer.quantizationScales.end())),
      weights_(inputCount * layer.outputCount / sizeof(WeightPairs)) {
  // Below this norm, rounding the inputs adds more error than rounding the weights did.
  constexpr float kMinInputNorm = 150;
  if (maxScale_ == 0 || inputCount_ > kMaxInputCount || outputCount_ % kBlockOutputCount != 0) return;
  // Of every four inputs, the first two are the x and the last two the y.
  for (int lane = 0; lane < kLaneCount; ++lane) {
    inputOffsets_[lane] =
        static_cast<int16_t>(lane % 4 < 2 ? (isInputSigned ? -INT8_MIN : kMaxByteLayerWeight)
                                          : (isInputSigned ? 0 : kMaxSignedInput - kMaxUnsignedInput));
  }
  int maxSquaredNorm = 1;
  for (int output = 0; output < outputCount_; ++output) {
    int squaredNorm = 0;
    int sum = 0;
    for (int input = 0; input < inputCount; ++input) {
      const int weight = layer.weights[layer.getWeightIndex(input, output)];
      if (std::abs(weight) > kMaxByteLayerWeight) return;
      const int pair = output / kBlockOutputCount * inputCount / 2 + input / 2;
      weights_[pair * kBlockGroupCount + output / kLaneCount % kBlockGroupCount]
          .bytes[output % kLaneCount * 2 + input % 2] = static_cast<int8_t>(weight);
      squaredNorm += weight * weight;
      sum -= weight * inputOffsets_[input % kLaneCount];
      if (input % 4 < 2) sum -= weight * layer.weights[layer.getWeightIndex(input + 2, output)];
    }
    maxSquaredNorm = std::max(maxSquaredNorm, squaredNorm);
    initialSums_.push_back(static_cast<int16_t>(sum));
    scales_.push_back(static_cast<int16_t>(layer.quantizationScales[output] / maxScale_ * INT16_MAX));
  }
  // Rounding moves each input by at most 1/2, and so the norm by at most half the root of their count.
  const auto norm =
      static_cast<float>(INT16_MAX / std::sqrt(maxSquaredNorm) - std::sqrt(inputCount_) / 2 - 1);
  if (norm >= kMinInputNorm) maxInputNorm_ = norm;
}

bool ByteLayer::tryQuantize(const int16_t* in, int rowCount, QuantizedRows& rows) const {
  const int inputCount = inputCount_;
  const int rowStride = rowStride_;
  const float normFactor = (1 << kSquareShift) / maxInputNorm_ / maxInputNorm_;
  const float partitionFactor = (1 << kSquareShift) / maxPartitionNorm_ / maxPartitionNorm_;
  RowFloats squaredDivisors[kMaxTiles / kRowBlockSize];
  for (int row = 0; row < rowCount; row += kRowBlockSize) {
    PairVector squares[kRowBlockSize] = {};
    for (int input = 0; input < inputCount; input += kLaneCount) {
      for (int i = 0; i < kRowBlockSize; ++i) {
        const LaneVector inputs = loadLaneVector(in + (row + i) * rowStride + input);
        squares[i] += multiplyLanePairs(inputs, inputs) >> kSquareShift;
      }
    }
    squaredDivisors[row / kRowBlockSize] =
        selectMaximum(convertToFloats(reduceRows<false>(squares) + inputCount / 2) * normFactor,
                      convertToFloats(reduceRows<true>(squares) + inputCount / kLaneCount) * partitionFactor);
  }
  // The scales have their own loop, so that the latencies of the rows' square roots overlap.
  uint32_t inputScales[kMaxTiles];
  for (int row = 0; row < rowCount; row += kRowBlockSize) {
    const RowFloats divisors =
        computeSquareRoots(selectMaximum(squaredDivisors[row / kRowBlockSize], RowFloats{} + 1));
    const RowIntegers outputScales = convertToIntegers(divisors * (kQ15One * maxScale_) + kRoundingOffset);
    if ((outputScales[0] | outputScales[1] | outputScales[2] | outputScales[3]) > INT16_MAX) return false;
    storeDuplicated(convertToIntegers(INT16_MAX / divisors + kRoundingOffset), inputScales + row);
    storeDuplicated(outputScales, rows.outputScales + row);
  }
  const LaneVector offsets = loadLaneVector(inputOffsets_);
  for (int row = 0; row < rowCount; row += kRowBlockSize) {
    PairVector products[kRowBlockSize] = {};
    for (int input = 0; input < inputCount; input += kLaneCount) {
      for (int i = 0; i < kRowBlockSize; ++i) {
        const LaneVector inputs = multiplyQ15(loadLaneVector(in + (row + i) * rowStride + input),
                                              broadcastLanePair(inputScales[row + i])) +
                                  offsets;
        products[i] += multiplyLanePairs(
            inputs, reinterpret_cast<LaneVector>(reinterpret_cast<QuadVector>(inputs) >> 2 * kLaneBits));
        *reinterpret_cast<PairVector*>(&rows.pairs[row + i][input / 2]) = packBytePairs(inputs);
      }
    }
    storeDuplicated(reduceRows<false>(products), rows.inputProducts + row);
  }
  return true;
}

bool ByteLayer::tryApply(const int16_t* biases, Epilogue epilogue, const int16_t* in, int16_t* out,
                         int rowCount) const {
  QuantizedRows rows;
  if (maxInputNorm_ == 0 || !tryQuantize(in, rowCount, rows)) return false;

  // Local copies, since a store through LaneVector may alias any member.
  const int pairCount = inputCount_ / 2;
  const int outputCount = outputCount_;
  for (int firstOutput = 0; firstOutput < outputCount; firstOutput += kBlockOutputCount) {
    const WeightPairs* const weights = &weights_[firstOutput / kLaneCount * pairCount];
    const int16_t* const initialSums = &initialSums_[firstOutput];
    const int16_t* const scales = &scales_[firstOutput];
    for (int firstRow = 0; firstRow < rowCount; firstRow += kBlockRowCount) {
      // Indexed [row][group].
      UnsignedLaneVector sums[kSumCount];
      for (int i = 0; i < kSumCount; ++i) {
        sums[i] = reinterpret_cast<UnsignedLaneVector>(
                      loadLaneVector(initialSums + i % kBlockGroupCount * kLaneCount)) -
                  reinterpret_cast<UnsignedLaneVector>(
                      broadcastLanePair(rows.inputProducts[firstRow + i / kBlockGroupCount]));
      }
      for (int pair = 0; pair < pairCount; pair += 2) {
#pragma GCC unroll 8
        for (int i = 0; i < kSumCount; ++i) {
          const uint32_t* const inputs = rows.pairs[firstRow + i / kBlockGroupCount] + pair;
          const WeightPairs* const groupWeights = weights + pair * kBlockGroupCount + i % kBlockGroupCount;
          sums[i] += multiplyBytePairs(
              addBytes(broadcastLanePair(inputs[0]), loadLaneVector(groupWeights + kBlockGroupCount)),
              addBytes(broadcastLanePair(inputs[1]), loadLaneVector(groupWeights)));
        }
      }
#pragma GCC unroll 8
      for (int i = 0; i < kSumCount; ++i) {
        const int row = firstRow + i / kBlockGroupCount;
        const int output = i % kBlockGroupCount * kLaneCount;
        const LaneVector scale =
            multiplyQ15(loadLaneVector(scales + output), broadcastLanePair(rows.outputScales[row]));
        storeResult(addSaturated(multiplyQ15(reinterpret_cast<LaneVector>(sums[i]), scale),
                                 loadLaneVector(biases + firstOutput + output)),
                    epilogue, out + row * outputCount + firstOutput + output);
      }
    }
  }
  return true;
}

}  // namespace turf
