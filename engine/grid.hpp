// Grid geometry: cell indices, coordinates and neighbors.
#pragma once

#include <array>

namespace turf {

constexpr int kMaxWidth = 24;
constexpr int kMaxHeight = 12;
constexpr int kMaxTiles = kMaxWidth * kMaxHeight;

// The grid is padded with one column and with one row above and below, all grass. Every tile therefore has
// four neighbors at fixed offsets, and loops need no bounds checks.
constexpr int kStride = kMaxWidth + 1;
constexpr int kCellCount = 352;  // (kMaxHeight + 2) * kStride, rounded up to the AVX2 register size

// A tile's index in a CellArray or a Bitboard.
using Cell = int;
constexpr Cell kNoCell = 0;

template <class Value>
using CellArray = std::array<Value, kCellCount>;

// Left, right, up, down: the referee's order. Direction d ^ 1 is the opposite of d.
constexpr int kDirectionCount = 4;
constexpr std::array<int, kDirectionCount> kDirectionOffsets = {-1, 1, -kStride, kStride};

// Protocol coordinates, which may be out of bounds.
struct Point {
  int x;
  int y;
};

constexpr Cell toCell(int x, int y) { return (y + 1) * kStride + x; }
constexpr int getColumn(Cell cell) { return cell % kStride; }
constexpr int getRow(Cell cell) { return cell / kStride - 1; }
constexpr Point toPoint(Cell cell) { return {getColumn(cell), getRow(cell)}; }
constexpr std::array<Cell, kDirectionCount> getNeighbors(Cell cell) {
  return {cell - 1, cell + 1, cell - kStride, cell + kStride};
}

}  // namespace turf
