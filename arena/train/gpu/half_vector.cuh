// Eight channels in 16-bit floats: what one lane loads at once.
#pragma once

#include "arena/train/gpu/warp.hpp"

namespace turf::gpu {

struct alignas(uint4) HalfVector {
  static constexpr int kPairCount = 4;
  static constexpr int kSize = 2 * kPairCount;

  __half2 pairs[kPairCount];
};

template <class Function>
TURF_DEVICE HalfVector combinePairs(HalfVector left, HalfVector right, Function combine) {
  TURF_UNROLL
  for (int i = 0; i < HalfVector::kPairCount; ++i) left.pairs[i] = combine(left.pairs[i], right.pairs[i]);
  return left;
}

TURF_DEVICE HalfVector operator+(HalfVector left, HalfVector right) {
  return combinePairs(left, right, [](__half2 x, __half2 y) { return __hadd2(x, y); });
}

TURF_DEVICE HalfVector operator*(HalfVector left, HalfVector right) {
  return combinePairs(left, right, [](__half2 x, __half2 y) { return __hmul2(x, y); });
}

TURF_DEVICE HalfVector getMaximum(HalfVector left, HalfVector right) {
  return combinePairs(left, right, [](__half2 x, __half2 y) { return __hmax2(x, y); });
}

// Each channel is 1 or 0.
TURF_DEVICE HalfVector compareEqual(HalfVector left, HalfVector right) {
  return combinePairs(left, right, [](__half2 x, __half2 y) { return __heq2(x, y); });
}

// A count of 0 divides by 1.
TURF_DEVICE HalfVector divideByCount(HalfVector value, HalfVector count) {
  return combinePairs(value, count,
                      [](__half2 x, __half2 y) { return __h2div(x, __hmax2(y, __float2half2_rn(1))); });
}

// These go through uint4, since the compiler copies __half2 members one at a time.
TURF_DEVICE HalfVector toHalfVector(uint4 bits) { return *reinterpret_cast<const HalfVector*>(&bits); }
TURF_DEVICE HalfVector loadHalfVector(const Half* source) {
  return toHalfVector(*reinterpret_cast<const uint4*>(source));
}

TURF_DEVICE void storeHalfVector(Half* target, HalfVector value) {
  *reinterpret_cast<uint4*>(target) = *reinterpret_cast<const uint4*>(&value);
}

}  // namespace turf::gpu
