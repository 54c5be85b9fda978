// SplitMix64 PRNG. Unlike the distributions of <random>, its output does not depend on the standard library
// implementation.
#pragma once

#include <cstdint>

namespace turf {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t nextUint64() {
    constexpr uint64_t kIncrement = 0x9E3779B97F4A7C15;
    constexpr uint64_t kFirstMultiplier = 0xBF58476D1CE4E5B9;
    constexpr uint64_t kSecondMultiplier = 0x94D049BB133111EB;
    constexpr int kFirstShift = 30;
    constexpr int kSecondShift = 27;
    constexpr int kLastShift = 31;
    uint64_t bits = state_ += kIncrement;
    bits = (bits ^ bits >> kFirstShift) * kFirstMultiplier;
    bits = (bits ^ bits >> kSecondShift) * kSecondMultiplier;
    return bits ^ bits >> kLastShift;
  }
  // Uniform in [0, bound).
  int nextInt(int bound) { return static_cast<int>(nextUint64() % bound); }
  // Uniform in [0, 1).
  float nextFloat() {
    constexpr int kFloatResolution = 1 << 24;
    return static_cast<float>(nextInt(kFloatResolution)) / kFloatResolution;
  }

 private:
  uint64_t state_;
};

}  // namespace turf
