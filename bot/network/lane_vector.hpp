// 16 channels of one tile, and the vector operations of the network's kernels. Without AVX2, loops over the
// lanes give the same results.
#pragma once

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>

#include "bot/network/layer.hpp"
#include "bot/network/layout.hpp"

#ifdef TURF_AVX2
#include <immintrin.h>
#endif

namespace turf {

// Unaligned, and allowed to alias any array. Operators act on each lane.
using LaneVector = int16_t __attribute__((vector_size(kLaneCount * sizeof(int16_t)), aligned(2), may_alias));
using UnsignedLaneVector = uint16_t __attribute__((vector_size(sizeof(LaneVector)), aligned(2), may_alias));
// One element for each two lanes.
using PairVector = uint32_t __attribute__((vector_size(sizeof(LaneVector)), aligned(2), may_alias));
// One element for each four lanes.
using QuadVector = uint64_t __attribute__((vector_size(sizeof(LaneVector))));
// One element for each row of a block.
using RowFloats = float __attribute__((vector_size(kRowBlockSize * sizeof(float))));
using RowIntegers = int __attribute__((vector_size(sizeof(RowFloats))));

constexpr int kLaneBits = 16;
constexpr int kQ15Bits = 15;

template <class Vector>
inline Vector selectMaximum(Vector left, Vector right) {
  return left > right ? left : right;
}

// Adds the bytes separately, with wraparound.
inline LaneVector addBytes(LaneVector left, LaneVector right) {
  using ByteVector = uint8_t __attribute__((vector_size(sizeof(LaneVector))));
  return reinterpret_cast<LaneVector>(reinterpret_cast<ByteVector>(left) +
                                      reinterpret_cast<ByteVector>(right));
}

inline LaneVector loadLaneVector(const void* source) { return *static_cast<const LaneVector*>(source); }

#ifdef TURF_AVX2

inline __m256i toRegister(LaneVector vector) { return reinterpret_cast<__m256i>(vector); }

inline LaneVector addSaturated(LaneVector left, LaneVector right) {
  return reinterpret_cast<LaneVector>(_mm256_adds_epi16(toRegister(left), toRegister(right)));
}

// Rounds the product to the nearest.
inline LaneVector multiplyQ15(LaneVector left, LaneVector right) {
  return reinterpret_cast<LaneVector>(_mm256_mulhrs_epi16(toRegister(left), toRegister(right)));
}

// Each lane is the dot product of two unsigned bytes and two signed bytes, saturated.
inline UnsignedLaneVector multiplyBytePairs(LaneVector unsignedBytes, LaneVector signedBytes) {
  return reinterpret_cast<UnsignedLaneVector>(
      _mm256_maddubs_epi16(toRegister(unsignedBytes), toRegister(signedBytes)));
}

// Each element is the dot product of two lanes.
inline PairVector multiplyLanePairs(LaneVector left, LaneVector right) {
  return reinterpret_cast<PairVector>(_mm256_madd_epi16(toRegister(left), toRegister(right)));
}

// Each element holds the low bytes of its two lanes twice.
inline PairVector packBytePairs(LaneVector vector) {
  constexpr uint32_t kFirstByteIndices = 0x02000200;
  constexpr uint32_t kIndexIncrement = 0x04040404;
  return reinterpret_cast<PairVector>(_mm256_shuffle_epi8(
      toRegister(vector),
      reinterpret_cast<__m256i>(PairVector{0, 1, 2, 3, 0, 1, 2, 3} * kIndexIncrement + kFirstByteIndices)));
}

inline RowFloats computeSquareRoots(RowFloats values) { return _mm_sqrt_ps(values); }

template <bool IsMaximum>
inline __m256i combineElements(__m256i left, __m256i right) {
  return IsMaximum ? _mm256_max_epi32(left, right) : _mm256_add_epi32(left, right);
}

// Returns the maximum or the sum of each of kRowBlockSize vectors.
template <bool IsMaximum>
inline RowIntegers reduceRows(const PairVector* rows) {
  __m256i pairs[2];
  for (int i = 0; i < 2; ++i) {
    const auto even = reinterpret_cast<__m256i>(rows[2 * i]);
    const auto odd = reinterpret_cast<__m256i>(rows[2 * i + 1]);
    pairs[i] = combineElements<IsMaximum>(_mm256_unpacklo_epi32(even, odd), _mm256_unpackhi_epi32(even, odd));
  }
  const __m256i halves = combineElements<IsMaximum>(_mm256_unpacklo_epi64(pairs[0], pairs[1]),
                                                    _mm256_unpackhi_epi64(pairs[0], pairs[1]));
  const __m128i low = _mm256_castsi256_si128(halves);
  const __m128i high = _mm256_extracti128_si256(halves, 1);
  return reinterpret_cast<RowIntegers>(IsMaximum ? _mm_max_epi32(low, high) : _mm_add_epi32(low, high));
}

// Not the conditional operator, for which g++ 11.2.0 emits a comparison and a blend.
inline LaneVector clampActivation(LaneVector vector) {
  return reinterpret_cast<LaneVector>(
      _mm256_min_epi16(_mm256_max_epi16(toRegister(vector), __m256i{}), _mm256_set1_epi16(kMaxActivation)));
}

#else

inline LaneVector addSaturated(LaneVector left, LaneVector right) {
  for (int lane = 0; lane < kLaneCount; ++lane) {
    left[lane] = static_cast<int16_t>(std::clamp(left[lane] + right[lane], INT16_MIN, INT16_MAX));
  }
  return left;
}

inline LaneVector multiplyQ15(LaneVector left, LaneVector right) {
  for (int lane = 0; lane < kLaneCount; ++lane) {
    left[lane] = static_cast<int16_t>((left[lane] * right[lane] + (1 << (kQ15Bits - 1))) >> kQ15Bits);
  }
  return left;
}

inline UnsignedLaneVector multiplyBytePairs(LaneVector unsignedBytes, LaneVector signedBytes) {
  const auto inputs = reinterpret_cast<UnsignedLaneVector>(unsignedBytes);
  const auto lowWeights =
      reinterpret_cast<LaneVector>(reinterpret_cast<UnsignedLaneVector>(signedBytes) << CHAR_BIT) >> CHAR_BIT;
  return reinterpret_cast<UnsignedLaneVector>(
      addSaturated(reinterpret_cast<LaneVector>(inputs & UINT8_MAX) * lowWeights,
                   reinterpret_cast<LaneVector>(inputs >> CHAR_BIT) * (signedBytes >> CHAR_BIT)));
}

inline PairVector multiplyLanePairs(LaneVector left, LaneVector right) {
  PairVector sums{};
  for (int lane = 0; lane < kLaneCount; ++lane) sums[lane / 2] += left[lane] * right[lane];
  return sums;
}

inline PairVector packBytePairs(LaneVector vector) {
  constexpr uint32_t kBothHalves = 0x10001;
  PairVector pairs{};
  for (int lane = 0; lane < kLaneCount; ++lane) {
    pairs[lane / 2] |= kBothHalves * static_cast<uint8_t>(vector[lane]) << lane % 2 * CHAR_BIT;
  }
  return pairs;
}

inline RowFloats computeSquareRoots(RowFloats values) {
  for (int row = 0; row < kRowBlockSize; ++row) values[row] = std::sqrt(values[row]);
  return values;
}

template <bool IsMaximum>
inline RowIntegers reduceRows(const PairVector* rows) {
  RowIntegers results{};
  for (int row = 0; row < kRowBlockSize; ++row) {
    for (int pair = 0; pair < kLaneCount / 2; ++pair) {
      const auto element = static_cast<int>(rows[row][pair]);
      results[row] = IsMaximum ? std::max<int>(results[row], element) : results[row] + element;
    }
  }
  return results;
}

inline LaneVector clampActivation(LaneVector vector) {
  vector = selectMaximum(vector, LaneVector{});
  return vector < kMaxActivation ? vector : kMaxActivation;
}

#endif

inline void storeResult(LaneVector result, Epilogue epilogue, int16_t* target) {
  if (epilogue == Epilogue::kResidualAdd) result = addSaturated(result, loadLaneVector(target));
  if (epilogue == Epilogue::kClippedRelu) result = clampActivation(result);
  *reinterpret_cast<LaneVector*>(target) = result;
}

}  // namespace turf
