#include "bot/network/layer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "bot/network/lane_vector.hpp"

namespace turf {

#ifdef TURF_AVX2

namespace {

// Not _mm_loadu_si32, which loads into the wrong element in g++ 11.2.0 (GCC bug 99754).
__m256i broadcastPair(const int16_t* source) {
  int inputPair = 0;
  std::memcpy(&inputPair, source, sizeof inputPair);
  return _mm256_set1_epi32(inputPair);
}

template <int BlockSize>
void applyToRowBlocks(const Layer& layer, Epilogue epilogue, const int16_t* in, int16_t* out, int rowCount) {
  constexpr int kHalfLaneCount = kLaneCount / 2;
  constexpr int kUnpackPermutation = 0xD8;
  const int inputCount = layer.inputCount;
  const int outputCount = layer.outputCount;
  for (int firstOutput = 0; firstOutput < outputCount; firstOutput += kLaneCount) {
    const int16_t* weights = &layer.weights[firstOutput * inputCount];
    const __m256i bias = toRegister(loadLaneVector(&layer.biases[firstOutput]));
    const __m256 lowScales = _mm256_loadu_ps(&layer.quantizationScales[firstOutput]);
    const __m256 highScales = _mm256_loadu_ps(&layer.quantizationScales[firstOutput + kHalfLaneCount]);
    for (int row = 0; row < rowCount; row += BlockSize) {
      __v8si lowSums[BlockSize] = {};
      __v8si highSums[BlockSize] = {};
      for (int input = 0; input < inputCount; input += 2) {
        const __m256i lowWeights = toRegister(loadLaneVector(weights + input * kLaneCount));
        const __m256i highWeights = toRegister(loadLaneVector(weights + input * kLaneCount + kLaneCount));
        for (int i = 0; i < BlockSize; ++i) {
          const __m256i inputPair = broadcastPair(in + (row + i) * inputCount + input);
          lowSums[i] += reinterpret_cast<__v8si>(_mm256_madd_epi16(inputPair, lowWeights));
          highSums[i] += reinterpret_cast<__v8si>(_mm256_madd_epi16(inputPair, highWeights));
        }
      }
      for (int i = 0; i < BlockSize; ++i) {
        int16_t* target = out + (row + i) * outputCount + firstOutput;
        const __m256i packed =
            _mm256_packs_epi32(_mm256_cvtps_epi32(__builtin_convertvector(lowSums[i], __m256) * lowScales),
                               _mm256_cvtps_epi32(__builtin_convertvector(highSums[i], __m256) * highScales));
        storeResult(reinterpret_cast<LaneVector>(
                        _mm256_adds_epi16(_mm256_permute4x64_epi64(packed, kUnpackPermutation), bias)),
                    epilogue, target);
      }
    }
  }
}

}  // namespace

void applyLayer(const Layer& layer, Epilogue epilogue, const int16_t* in, int16_t* out, int rowCount) {
  (rowCount == 1 ? applyToRowBlocks<1> : applyToRowBlocks<kRowBlockSize>)(layer, epilogue, in, out, rowCount);
}

#else

void applyLayer(const Layer& layer, Epilogue epilogue, const int16_t* in, int16_t* out, int rowCount) {
  const auto saturateToInt16 = [](long value) {
    return static_cast<int16_t>(std::clamp<long>(value, INT16_MIN, INT16_MAX));
  };
  for (int row = 0; row < rowCount; ++row, in += layer.inputCount) {
    const int16_t* weights = layer.weights.data();
    for (int firstOutput = 0; firstOutput < layer.outputCount; firstOutput += kLaneCount) {
      std::array<int, kLaneCount> sums{};
      for (int input = 0; input < layer.inputCount; input += 2) {
        for (int lane = 0; lane < kLaneCount; ++lane, weights += 2) {
          sums[lane] += in[input] * weights[0] + in[input + 1] * weights[1];
        }
      }
      for (int lane = 0; lane < kLaneCount; ++lane, ++out) {
        const int16_t scaled = saturateToInt16(
            std::lrint(static_cast<float>(sums[lane]) * layer.quantizationScales[firstOutput + lane]));
        int16_t result = saturateToInt16(scaled + layer.biases[firstOutput + lane]);
        if (epilogue == Epilogue::kResidualAdd) result = saturateToInt16(result + *out);
        if (epilogue == Epilogue::kClippedRelu) result = std::clamp<int16_t>(result, 0, kMaxActivation);
        *out = result;
      }
    }
  }
}

#endif

}  // namespace turf
