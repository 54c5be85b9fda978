// The game state in the device's layout, and queries on it.
#pragma once

#include "arena/train/gpu/warp.hpp"
#include "engine/state.hpp"

namespace turf::gpu {

// Of the widest load instruction.
constexpr int kLoadAlignment = 16;

struct alignas(kLoadAlignment) Position {
  int16_t width;
  int16_t height;
  int16_t turn;
  int16_t noProgressTurnsLeft;
  int32_t matter[kSeatCount];
  BoardRows owned[kSeatCount];
  BoardRows recyclers;
  uint8_t scrap[kGridSize];
  int16_t robots[kGridSize];
};

constexpr int toDeviceCell(int x, int y) { return (y + 1) * kRowStride + x; }
constexpr Point toDevicePoint(int cell) { return {cell % kRowStride, cell / kRowStride - 1}; }

inline Position convertState(const State& state) {
  Position position{};
  position.width = static_cast<int16_t>(state.width);
  position.height = static_cast<int16_t>(state.height);
  position.turn = static_cast<int16_t>(state.turn);
  position.noProgressTurnsLeft = static_cast<int16_t>(state.noProgressTurnsLeft);
  for (int seat = 0; seat < kSeatCount; ++seat) position.matter[seat] = state.matter[seat];
  for (const Cell source : state.land) {
    const int cell = toDeviceCell(getColumn(source), getRow(source));
    const uint32_t bit = 1U << cell % kRowStride;
    position.scrap[cell] = state.scrap[source];
    position.robots[cell] = state.robots[source];
    if (state.getOwner(source) != kNoOwner) position.owned[state.getOwner(source)][cell / kRowStride] |= bit;
    if (state.recyclers.contains(source)) position.recyclers[cell / kRowStride] |= bit;
  }
  return position;
}

TURF_DEVICE bool hasCell(const BoardRows& rows, int cell) {
  const auto index = static_cast<unsigned>(cell);
  return cell >= 0 && (rows[index / kRowStride] >> index % kRowStride & 1) != 0;
}

TURF_DEVICE void setCell(BoardRows& rows, int cell) { rows[cell / kRowStride] |= 1U << cell % kRowStride; }

TURF_DEVICE int getFirstCell(Board board) {
  return static_cast<int>(minimizeOverCells(board, [](int cell) { return cell; }));
}

TURF_DEVICE Board dilate(Board board) { return board | getAdjacent(board); }

TURF_DEVICE Board floodFill(Board reached, Board passable) {
  for (Board frontier = reached; hasAny(frontier); reached = reached | frontier)
    frontier = (getAdjacent(frontier) & passable) - reached;
  return reached;
}

TURF_DEVICE Board popComponent(Board& remaining) {
  const Board component = floodFill(makeBoard(getFirstCell(remaining)), remaining);
  remaining = remaining - component;
  return component;
}

// In the order of kDirectionOffsets.
TURF_DEVICE int getNeighbor(int cell, int direction) {
  return cell + (2 * (direction % 2) - 1) * (direction < 2 ? 1 : kRowStride);
}

TURF_DEVICE Board selectLand(const Position& position) {
  return selectCells([&](int cell) { return position.scrap[cell] > 0; });
}

TURF_DEVICE int getRobotCount(const Position& position, int seat, int cell) {
  return hasCell(position.owned[seat], cell) ? position.robots[cell] : 0;
}

// As getCenterDistanceKey of engine/route.hpp.
TURF_DEVICE int getCenterDistance(const Position& position, int cell) {
  const int dx = 2 * toDevicePoint(cell).x - position.width;
  const int dy = 2 * toDevicePoint(cell).y - position.height;
  return dx * dx + dy * dy;
}

// Returns the tiles to which the referee routes a robot on `origin` whose adjacent `target` is not passable.
// It returns none if the robot stays.
TURF_DEVICE Board findDetourGoals(const Position& position, Board passable, int origin, int target) {
  const Board candidates = floodFill(makeBoard(origin), passable) & getAdjacent(makeBoard(target));
  const auto minDistance = static_cast<int>(
      minimizeOverCells(candidates, [&](int cell) { return getCenterDistance(position, cell); }));
  if (minDistance == getCenterDistance(position, origin)) return {};
  return candidates & selectCells([&](int cell) { return getCenterDistance(position, cell) == minDistance; });
}

}  // namespace turf::gpu
