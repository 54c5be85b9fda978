// Warp-wide loops, reductions and bitboards, in which all device code but the network is written.
//
// All lanes of a warp run the same statements on the same scalars, and only the calls declared here divide
// work among them. Another compiler than nvcc gets serial versions, so that tests need no GPU.
#pragma once

#include <cstdint>

#include "engine/grid.hpp"

namespace turf::gpu {

constexpr int kWarpSize = 32;
// A cell is row * kRowStride + x, where row y of the map is row y + 1. The other rows stay empty.
constexpr int kRowStride = kWarpSize;
constexpr int kRowCount = 16;
constexpr int kGridSize = (kMaxHeight + 2) * kRowStride;
// The minimum of no keys.
constexpr uint32_t kNoKey = UINT32_MAX;

// A bitboard in memory, which any lane can read.
using BoardRows = uint32_t[kRowCount];

// For kernels that need no shared memory.
struct NoScratch {};

}  // namespace turf::gpu

#ifdef __CUDACC__
#include "arena/train/gpu/warp_cuda.cuh"
#else
#include "arena/train/gpu/warp_serial.hpp"
#endif

namespace turf::gpu {

TURF_DEVICE int clampInt(int value, int low, int high) { return min(max(value, low), high); }

template <class Function>
TURF_DEVICE auto reduceSum(int count, Function getValue) {
  decltype(getValue(0)) sum = 0;
  forEachIndex(count, [&](int index) { sum += getValue(index); });
  return sumOverLanes(sum);
}

template <class Function>
TURF_DEVICE uint32_t reduceMin(int count, Function getKey) {
  uint32_t minimum = kNoKey;
  forEachIndex(count, [&](int index) { minimum = min(minimum, static_cast<uint32_t>(getKey(index))); });
  return minimizeOverLanes(minimum);
}

template <class Function>
TURF_DEVICE int sumOverCells(Board board, Function getValue) {
  uint32_t sum = 0;
  forEachCell(board, [&](int cell) { sum += getValue(cell); });
  return static_cast<int>(sumOverLanes(sum));
}

template <class Function>
TURF_DEVICE uint32_t minimizeOverCells(Board board, Function getKey) {
  uint32_t minimum = kNoKey;
  forEachCell(board, [&](int cell) { minimum = min(minimum, static_cast<uint32_t>(getKey(cell))); });
  return minimizeOverLanes(minimum);
}

template <class Value>
TURF_DEVICE void copyObject(Value& target, const Value& source) {
  using Word [[gnu::may_alias]] = uint32_t;
  forEachIndex(sizeof(Value) / sizeof(Word), [&](int index) {
    reinterpret_cast<Word*>(&target)[index] = reinterpret_cast<const Word*>(&source)[index];
  });
}

// A counter-based generator (Wellons's lowbias32), so that lanes and kernels share no state.
constexpr uint32_t hashPair(uint32_t seed, uint32_t value) {
  constexpr uint32_t kGoldenRatio = 0x9E3779B9;
  constexpr uint32_t kFirstMultiplier = 0x7FEB352D;
  constexpr uint32_t kSecondMultiplier = 0x846CA68B;
  constexpr int kShift = 16;
  uint32_t bits = seed ^ value * kGoldenRatio;
  bits = (bits ^ bits >> kShift) * kFirstMultiplier;
  bits = (bits ^ bits >> (kShift - 1)) * kSecondMultiplier;
  return bits ^ bits >> kShift;
}

// Maps random bits to the open interval (0, 1).
constexpr float toUnitFloat(uint32_t bits) {
  constexpr uint32_t kResolution = 1 << 23;
  return (static_cast<float>(bits % kResolution) + 0.5F) / kResolution;
}

class HashRandom {
 public:
  constexpr explicit HashRandom(uint32_t seed) : seed_(seed) {}
  constexpr uint32_t nextBits() { return hashPair(seed_, ++counter_); }
  constexpr float nextFloat() { return toUnitFloat(nextBits()); }
  constexpr int nextInt(int bound) { return static_cast<int>(nextBits() % bound); }

 private:
  uint32_t seed_;
  uint32_t counter_ = 0;
};

// Converts between a float's bits and a key that ascends as the float descends. It is its own inverse.
TURF_DEVICE uint32_t flipOrder(uint32_t bits) { return bits > INT32_MAX ? bits : INT32_MAX - bits; }

template <class Function>
TURF_DEVICE float reduceMax(int count, Function getValue) {
  return std::bit_cast<float>(flipOrder(
      reduceMin(count, [&](int index) { return flipOrder(std::bit_cast<uint32_t>(getValue(index))); })));
}

// Returns the index of a value that is within 0.02% of the maximum. `count` is at most 1,024.
template <class Function>
TURF_DEVICE int findMaxIndex(int count, Function getValue) {
  constexpr uint32_t kIndexMask = 1023;
  return static_cast<int>(kIndexMask & reduceMin(count, [&](int index) {
                            return (flipOrder(std::bit_cast<uint32_t>(getValue(index))) & ~kIndexMask) |
                                   index;
                          }));
}

}  // namespace turf::gpu
