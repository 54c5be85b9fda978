#include "arena/agents/fastest_kernel.hpp"

#ifdef TURF_AVX2

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "bot/network/layout.hpp"

namespace turf {
namespace {

struct LayerArguments {
  const Layer& layer;
  Epilogue epilogue;
  const int16_t* in;
  int16_t* out;
  int rowCount;
};

// Computes GroupCount output groups together, so that independent accumulators hide instruction latency.
template <int GroupCount>
__attribute__((target("avx512f,avx512vnni"))) void applyOutputGroups(const LayerArguments& arguments,
                                                                     int firstOutput) {
  // The unmasked intrinsics read an undefined vector, which triggers a warning in g++ 12.
  constexpr __mmask16 kAllLanesMask = 0xFFFF;
  const Layer& layer = arguments.layer;
  const int inputCount = layer.inputCount;
  const int outputCount = layer.outputCount;
  const int16_t* const weights = &layer.weights[firstOutput * inputCount];
  for (int row = 0; row < arguments.rowCount; row += kRowBlockSize) {
    const int16_t* const in = arguments.in + row * inputCount;
    __v16si sums[kRowBlockSize * GroupCount] = {};
    for (int input = 0; input < inputCount; input += 2) {
#pragma GCC unroll 16
      for (int sumIndex = 0; sumIndex < kRowBlockSize * GroupCount; ++sumIndex) {
        int inputPair = 0;
        std::memcpy(&inputPair, in + sumIndex / GroupCount * inputCount + input, sizeof inputPair);
        sums[sumIndex] = reinterpret_cast<__v16si>(_mm512_dpwssd_epi32(
            reinterpret_cast<__m512i>(sums[sumIndex]), _mm512_set1_epi32(inputPair),
            _mm512_loadu_si512(weights + (sumIndex % GroupCount * inputCount + input) * kLaneCount)));
      }
    }
#pragma GCC unroll 16
    for (int sumIndex = 0; sumIndex < kRowBlockSize * GroupCount; ++sumIndex) {
      const int output = firstOutput + sumIndex % GroupCount * kLaneCount;
      auto* const target =
          reinterpret_cast<__m256i*>(arguments.out + (row + sumIndex / GroupCount) * outputCount + output);
      const __m512 scaled = __builtin_convertvector(sums[sumIndex], __m512) *
                            _mm512_loadu_ps(&layer.quantizationScales[output]);
      __m256i result = _mm256_adds_epi16(
          _mm512_maskz_cvtsepi32_epi16(kAllLanesMask, _mm512_maskz_cvtps_epi32(kAllLanesMask, scaled)),
          _mm256_loadu_si256(reinterpret_cast<const __m256i*>(&layer.biases[output])));
      if (arguments.epilogue == Epilogue::kResidualAdd)
        result = _mm256_adds_epi16(result, _mm256_loadu_si256(target));
      if (arguments.epilogue == Epilogue::kClippedRelu) {
        result = _mm256_min_epi16(_mm256_max_epi16(result, __m256i{}), _mm256_set1_epi16(kMaxActivation));
      }
      _mm256_storeu_si256(target, result);
    }
  }
}

void applyLayerVnni(const Layer& layer, Epilogue epilogue, const int16_t* in, int16_t* out, int rowCount) {
  constexpr std::array kKernelsByGroupCount = {applyOutputGroups<1>, applyOutputGroups<2>,
                                               applyOutputGroups<3>, applyOutputGroups<4>};
  for (int firstOutput = 0; firstOutput < layer.outputCount;) {
    const int groupCount =
        std::min<int>(kKernelsByGroupCount.size(), (layer.outputCount - firstOutput) / kLaneCount);
    kKernelsByGroupCount[groupCount - 1]({layer, epilogue, in, out, rowCount}, firstOutput);
    firstOutput += groupCount * kLaneCount;
  }
}

}  // namespace

Kernel selectFastestKernel() { return __builtin_cpu_supports("avx512vnni") ? applyLayerVnni : applyLayer; }

}  // namespace turf

#else

turf::Kernel turf::selectFastestKernel() { return applyLayer; }

#endif
