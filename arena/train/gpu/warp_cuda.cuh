// The CUDA version of warp.hpp's primitives. warp_serial.hpp says what each does.
#pragma once

#include <cuda_fp16.h>

#include <bit>

#define TURF_DEVICE __device__ __forceinline__
#define TURF_UNROLL _Pragma("unroll")

namespace turf::gpu {

using Half = __half;

constexpr unsigned kAllLanes = ~0U;

TURF_DEVICE int getLane() { return threadIdx.x % kWarpSize; }
TURF_DEVICE int countBits(uint32_t bits) { return __popc(bits); }
TURF_DEVICE float computeFastExp(float value) { return __expf(value); }
TURF_DEVICE float computeFastLog(float value) { return __logf(value); }

template <class Number>
TURF_DEVICE Number addAtomic(Number& target, Number value) {
  return atomicAdd(&target, value);
}

template <int kCount>
TURF_DEVICE void storeHalves(Half* target, const float (&values)[kCount]) {
  constexpr int kPairsPerStore = sizeof(uint4) / sizeof(__half2);
  TURF_UNROLL
  for (int store = 0; store < kCount / 2 / kPairsPerStore; ++store) {
    alignas(uint4) __half2 pairs[kPairsPerStore];
    TURF_UNROLL
    for (int pair = 0; pair < kPairsPerStore; ++pair) {
      const int index = 2 * (store * kPairsPerStore + pair);
      pairs[pair] = __floats2half2_rn(values[index], values[index + 1]);
    }
    reinterpret_cast<uint4*>(target)[store] = *reinterpret_cast<uint4*>(pairs);
  }
}

template <class Function>
TURF_DEVICE void runOnce(Function function) {
  __syncwarp();
  if (getLane() == 0) function();
  __syncwarp();
}

template <class Function>
TURF_DEVICE void forEachIndex(int count, Function function) {
  __syncwarp();
  for (int index = getLane(); index < count; index += kWarpSize) function(index);
  __syncwarp();
}

TURF_DEVICE float sumOverLanes(float value) {
  for (int mask = kWarpSize / 2; mask > 0; mask /= 2) value += __shfl_xor_sync(kAllLanes, value, mask);
  return value;
}

TURF_DEVICE uint32_t sumOverLanes(uint32_t value) { return __reduce_add_sync(kAllLanes, value); }
TURF_DEVICE uint32_t minimizeOverLanes(uint32_t key) { return __reduce_min_sync(kAllLanes, key); }

// Lane i holds row i.
struct Board {
  uint32_t row = 0;
};

TURF_DEVICE Board operator|(Board left, Board right) { return {left.row | right.row}; }
TURF_DEVICE Board operator&(Board left, Board right) { return {left.row & right.row}; }
TURF_DEVICE Board operator-(Board left, Board right) { return {left.row & ~right.row}; }
TURF_DEVICE bool hasAny(Board board) { return __any_sync(kAllLanes, board.row); }
TURF_DEVICE int countCells(Board board) { return __reduce_add_sync(kAllLanes, __popc(board.row)); }
TURF_DEVICE Board loadBoard(const BoardRows& rows) { return {getLane() < kRowCount ? rows[getLane()] : 0}; }
TURF_DEVICE Board makeBoard(int cell) {
  return {getLane() == cell / kRowStride ? 1U << cell % kRowStride : 0};
}

TURF_DEVICE Board getAdjacent(Board board) {
  return {board.row << 1 | board.row >> 1 | __shfl_up_sync(kAllLanes, board.row, 1) |
          __shfl_down_sync(kAllLanes, board.row, 1)};
}

TURF_DEVICE void storeBoard(BoardRows& rows, Board board) {
  __syncwarp();
  if (getLane() < kRowCount) rows[getLane()] = board.row;
  __syncwarp();
}

template <class Predicate>
TURF_DEVICE Board selectCells(Predicate isSelected) {
  Board board;
  __syncwarp();
  for (int row = 1; row <= kMaxHeight; ++row) {
    const uint32_t bits =
        __ballot_sync(kAllLanes, getLane() < kMaxWidth && isSelected(row * kRowStride + getLane()));
    if (getLane() == row) board.row = bits;
  }
  return board;
}

template <class Function>
TURF_DEVICE void forEachCell(Board board, Function function) {
  __syncwarp();
  for (uint32_t bits = board.row; bits != 0; bits &= bits - 1)
    function(getLane() * kRowStride + __ffs(bits) - 1);
  __syncwarp();
}

template <class Function>
TURF_DEVICE void enumerateCells(Board board, Function function) {
  int end = __popc(board.row);
  for (int delta = 1; delta < kRowCount; delta *= 2) {
    const int precedingCount = __shfl_up_sync(kAllLanes, end, delta);
    if (getLane() >= delta) end += precedingCount;
  }
  int index = end - __popc(board.row);
  forEachCell(board, [&](int cell) { function(cell, index++); });
}

}  // namespace turf::gpu
