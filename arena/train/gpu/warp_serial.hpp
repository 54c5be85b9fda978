// The serial version of warp.hpp's primitives. Include warp.hpp instead.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#define TURF_DEVICE inline
#define TURF_UNROLL

namespace turf::gpu {

using Half = _Float16;
using std::abs;
using std::max;
using std::min;

inline int countBits(uint32_t bits) { return std::popcount(bits); }
inline float computeFastExp(float value) { return std::exp(value); }
inline float computeFastLog(float value) { return std::log(value); }

// Returns the previous value.
template <class Number>
Number addAtomic(Number& target, Number value) {
  return std::exchange(target, target + value);
}

// `target` is aligned to 16 bytes, and kCount is a multiple of 8.
template <int kCount>
void storeHalves(Half* target, const float (&values)[kCount]) {
  std::ranges::transform(values, target, [](float value) { return static_cast<Half>(value); });
}

// Each lane has its own copy of the caller's variables. Here, one lane calls `function`, and in the loops
// below, one lane makes each call.
template <class Function>
void runOnce(Function function) {
  function();
}

template <class Function>
void forEachIndex(int count, Function function) {
  for (int index = 0; index < count; ++index) function(index);
}

// Combine a variable in which each lane has accumulated its part of a loop.
inline float sumOverLanes(float value) { return value; }
inline uint32_t sumOverLanes(uint32_t value) { return value; }
inline uint32_t minimizeOverLanes(uint32_t key) { return key; }

// A bitboard that is distributed over the lanes.
struct Board {
  BoardRows rows = {};
};

template <class Function>
Board generateBoard(Function getRowBits) {
  Board board;
  for (int row = 0; row < kRowCount; ++row) board.rows[row] = getRowBits(row);
  return board;
}

inline Board operator|(const Board& left, const Board& right) {
  return generateBoard([&](int row) { return left.rows[row] | right.rows[row]; });
}

inline Board operator&(const Board& left, const Board& right) {
  return generateBoard([&](int row) { return left.rows[row] & right.rows[row]; });
}

inline Board operator-(const Board& left, const Board& right) {
  return generateBoard([&](int row) { return left.rows[row] & ~right.rows[row]; });
}

inline Board getAdjacent(const Board& board) {
  return generateBoard([&](int row) {
    return board.rows[row] << 1 | board.rows[row] >> 1 | (row > 0 ? board.rows[row - 1] : 0) |
           (row + 1 < kRowCount ? board.rows[row + 1] : 0);
  });
}

inline int countCells(const Board& board) {
  int count = 0;
  for (const uint32_t bits : board.rows) count += countBits(bits);
  return count;
}

inline bool hasAny(const Board& board) { return countCells(board) > 0; }
inline void storeBoard(BoardRows& rows, const Board& board) { std::ranges::copy(board.rows, rows); }

inline Board loadBoard(const BoardRows& rows) {
  return generateBoard([&](int row) { return rows[row]; });
}

inline Board makeBoard(int cell) {
  return generateBoard([&](int row) { return row == cell / kRowStride ? 1U << cell % kRowStride : 0; });
}

template <class Predicate>
Board selectCells(Predicate isSelected) {
  Board board;
  for (int row = 1; row <= kMaxHeight; ++row) {
    for (int x = 0; x < kMaxWidth; ++x) board.rows[row] |= isSelected(row * kRowStride + x) ? 1U << x : 0;
  }
  return board;
}

template <class Function>
void forEachCell(const Board& board, Function function) {
  for (int row = 0; row < kRowCount; ++row) {
    for (uint32_t bits = board.rows[row]; bits != 0; bits &= bits - 1)
      function(row * kRowStride + std::countr_zero(bits));
  }
}

// Calls function(cell, index), with the cells numbered in increasing order.
template <class Function>
void enumerateCells(const Board& board, Function function) {
  int index = 0;
  forEachCell(board, [&](int cell) { function(cell, index++); });
}

}  // namespace turf::gpu
