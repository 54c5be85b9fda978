// The device's version of bot/analysis/territory.hpp.
#pragma once

#include "arena/train/gpu/position.hpp"
#include "bot/analysis/territory.hpp"

namespace turf::gpu {

using CellBytes = uint8_t[kGridSize];

// The part of the analysis that is in shared memory.
struct TerritoryMaps {
  Position view;  // the observer is seat kMe
  CellBytes turnsUntilGrass;
  CellBytes arrivalTurns[kSeatCount];
  BoardRows passableAfter[kMaxScrap + 1];  // by the number of turns
};

// The part that is in registers.
struct TerritoryBoards {
  Board land;
  Board recyclers;
  Board permanent;
  Board contested;  // reached by both seats in the same turn
  Board owned[kSeatCount];
  Board stacks[kSeatCount];
  Board reachable[kSeatCount];
  Board reachedFirst[kSeatCount];
};

// Returns the tiles that never turn to grass.
TURF_DEVICE Board computeLifespans(const TerritoryBoards& boards, TerritoryMaps& maps) {
  const Position& view = maps.view;
  forEachIndex(kGridSize,
               [&](int cell) { maps.turnsUntilGrass[cell] = view.scrap[cell] > 0 ? kInfiniteTurns : 0; });
  forEachIndex((kMaxScrap + 1) * kRowCount,
               [&](int index) { maps.passableAfter[index / kRowCount][index % kRowCount] = 0; });
  // Until the last loop, passableAfter holds the tiles that turn to grass. A lane writes only its own row.
  forEachCell(dilate(boards.recyclers) & boards.land, [&](int cell) {
    bool isDepleted = hasCell(view.recyclers, cell);
    for (int direction = 0; direction < kDirectionCount; ++direction) {
      const int neighbor = getNeighbor(cell, direction);
      isDepleted |= hasCell(view.recyclers, neighbor) && view.scrap[neighbor] >= view.scrap[cell];
    }
    if (!isDepleted) return;
    maps.turnsUntilGrass[cell] = view.scrap[cell];
    setCell(maps.passableAfter[view.scrap[cell]], cell);
  });
  Board remaining = boards.land;
  for (BoardRows& rows : maps.passableAfter) {
    remaining = remaining - loadBoard(rows);
    storeBoard(rows, remaining - boards.recyclers);
  }
  return remaining;
}

TURF_DEVICE void computeArrivalTurns(TerritoryBoards& boards, TerritoryMaps& maps) {
  forEachIndex(kGridSize, [&](int cell) {
    maps.arrivalTurns[kMe][cell] = maps.arrivalTurns[kOpponent][cell] = kInfiniteTurns;
  });
  Board frontier[kSeatCount] = {boards.stacks[kMe], boards.stacks[kOpponent]};
  for (int turns = 0; turns <= 1 || hasAny(frontier[kMe] | frontier[kOpponent]); ++turns) {
    const Board passable = loadBoard(maps.passableAfter[min(turns, kMaxScrap)]);
    TURF_UNROLL
    for (int seat = 0; seat < kSeatCount; ++seat) {
      if (turns > 0) frontier[seat] = getAdjacent(frontier[seat]);
      if (turns == 1) frontier[seat] = frontier[seat] | boards.owned[seat];
      frontier[seat] = (frontier[seat] & passable) - boards.reachable[seat];
      boards.reachable[seat] = boards.reachable[seat] | frontier[seat];
      forEachCell(frontier[seat],
                  [&](int cell) { maps.arrivalTurns[seat][cell] = min(turns, kInfiniteTurns - 1); });
    }
    boards.contested = boards.contested | (frontier[kMe] & frontier[kOpponent]);
    TURF_UNROLL
    for (int seat = 0; seat < kSeatCount; ++seat)
      boards.reachedFirst[seat] = boards.reachedFirst[seat] | (frontier[seat] - boards.reachable[1 - seat]);
  }
}

// Analyzes `position` from the perspective of `observerSeat`.
TURF_DEVICE TerritoryBoards analyzeTerritory(const Position& position, int observerSeat,
                                             TerritoryMaps& maps) {
  Position& view = maps.view;
  copyObject(view, position);
  TerritoryBoards boards;
  boards.land = selectLand(view);
  boards.recyclers = loadBoard(view.recyclers);
  const Board occupied = selectCells([&](int cell) { return view.robots[cell] > 0; });
  TURF_UNROLL
  for (int seat = 0; seat < kSeatCount; ++seat) {
    boards.owned[seat] = loadBoard(position.owned[seat ^ observerSeat]);
    boards.stacks[seat] = boards.owned[seat] & occupied;
    storeBoard(view.owned[seat], boards.owned[seat]);
    runOnce([&] { view.matter[seat] = position.matter[seat ^ observerSeat]; });
  }
  boards.permanent = computeLifespans(boards, maps);
  computeArrivalTurns(boards, maps);
  return boards;
}

// Tiles that would turn to grass after the last turn stay passable.
TURF_DEVICE Board getPassableAfter(const TerritoryMaps& maps, int turns) {
  return loadBoard(maps.passableAfter[min(min(turns, kMaxScrap), max(1, kMaxTurns - maps.view.turn))]);
}

// A breadth-first search from `frontier`, which `spawnTiles` join after one turn. It stops at the nearest of
// `goals`, which it returns, or after `maxTurns`.
TURF_DEVICE Board computeDistances(const TerritoryMaps& maps, CellBytes& distances, int maxTurns,
                                   Board frontier, Board spawnTiles = {}, Board goals = {}) {
  forEachIndex(kGridSize, [&](int cell) { distances[cell] = kInfiniteTurns; });
  Board reached;
  for (int turns = 0; turns < maxTurns && (turns == 0 || hasAny(frontier)); ++turns) {
    forEachCell(frontier, [&](int cell) { distances[cell] = turns; });
    if (hasAny(frontier & goals)) return frontier & goals;
    reached = reached | frontier;
    frontier = getAdjacent(frontier);
    if (turns == 0) frontier = frontier | spawnTiles;
    frontier = (frontier & getPassableAfter(maps, turns + 1)) - reached;
  }
  return {};
}

}  // namespace turf::gpu
