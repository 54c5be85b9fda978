// The device's version of bot/network/observation.cpp: one warp appends one observation to a batch.
#pragma once

#include "arena/train/gpu/fill.hpp"
#include "arena/train/gpu/tile_features.hpp"

namespace turf::gpu {

struct ObservationScratch {
  TerritoryMaps territory;
  FeatureMaps features;
  int16_t tileIndex[kGridSize];
  int16_t cells[kMaxTiles];
  int firstRow;
};

struct ObservationRequest {
  int seat;
  int index;  // in the batch
  Queue queue;
  bool isPolicyNeeded;
  RobotDeltas* fillDeltas;  // if not null, receives the fill orders, and the header gets its matterBudget
};

TURF_DEVICE Tile describeTile(const ObservationScratch& scratch, int cell) {
  const Position& view = scratch.territory.view;
  const int opponentCount = getRobotCount(view, kOpponent, cell);
  Tile tile{};
  TURF_UNROLL
  for (int direction = 0; direction < kDirectionCount; ++direction)
    tile.neighbors[direction] = scratch.tileIndex[getNeighbor(cell, direction)];
  tile.cell = static_cast<int16_t>(cell);
  tile.robotCount = view.robots[cell];
  tile.threatCount =
      static_cast<int16_t>(opponentCount > 0 ? opponentCount : countAdjacentRobots(view, kOpponent, cell));
  tile.flags = (scratch.territory.turnsUntilGrass[cell] > 1 ? kSurvivesTurn : 0) |
               (hasCell(view.owned[kMe], cell) ? kIsOwned : 0) |
               (hasCell(view.owned[kOpponent], cell) && opponentCount == 0 ? kIsBlockable : 0);
  tile.opponentArrivalTurns = scratch.territory.arrivalTurns[kOpponent][cell];
  return tile;
}

// A move is risky if a recycler on its target would divert the robot instead of leaving it in place.
TURF_DEVICE void markRiskyMoves(const TerritoryBoards& boards, Board activeArea,
                                const ObservationScratch& scratch, Tile* tiles) {
  const Position& view = scratch.territory.view;
  Board targets =
      (boards.owned[kOpponent] - boards.stacks[kOpponent]) & activeArea & getAdjacent(boards.stacks[kMe]);
  while (hasAny(targets)) {
    const int target = getFirstCell(targets);
    targets = targets - makeBoard(target);
    for (int direction = 0; direction < kDirectionCount; ++direction) {
      const int origin = getNeighbor(target, direction);
      if (getRobotCount(view, kMe, origin) > 0 &&
          hasAny(findDetourGoals(view, activeArea - makeBoard(target), origin, target))) {
        runOnce([&] { tiles[scratch.tileIndex[origin]].flags |= kIsRiskyMove << (direction ^ 1); });
      }
    }
  }
}

TURF_DEVICE void enqueueObservation(const Batch& batch, const ObservationRequest& request, int tileCount) {
  const int sizeClass = min((tileCount - 1) / kSizeClassStep, kSizeClassCount - 1);
  const int queueIndex = addAtomic(batch.counters->queueLengths[request.queue][sizeClass], 1);
  batch.getQueue(request.queue, sizeClass)[queueIndex] = request.index;
}

TURF_DEVICE void observePosition(const Position& position, const ObservationRequest& request,
                                 const Batch& batch, ObservationScratch& scratch) {
  const TerritoryBoards boards = analyzeTerritory(position, request.seat, scratch.territory);
  const bool isTerminal = position.noProgressTurnsLeft <= 0 || position.turn >= kMaxTurns ||
                          !hasAny(boards.owned[kMe]) || !hasAny(boards.owned[kOpponent]);
  const Board activeArea = isTerminal ? Board{}
                                      : floodFill(boards.reachable[kMe] & boards.reachable[kOpponent],
                                                  boards.land - boards.recyclers);
  ObservationHeader& header = batch.headers[request.index];
  const int tileCount = countCells(activeArea);
  int decidedMargin = 0;
  TURF_UNROLL
  for (int seat = 0; seat < kSeatCount; ++seat) {
    const Board decided =
        isTerminal ? boards.owned[seat] : (boards.reachable[seat] & boards.permanent) - activeArea;
    storeBoard(header.decidedTiles[seat], decided);
    decidedMargin += (1 - 2 * seat) * countCells(decided);
  }
  runOnce([&] {
    scratch.firstRow = header.firstRow = addAtomic(batch.counters->rowCount, tileCount);
    header.tileCount = tileCount;
    header.decidedMargin = decidedMargin;
    if (tileCount > 0) enqueueObservation(batch, request, tileCount);
  });
  if (tileCount == 0) return;

  forEachIndex(kGridSize, [&](int cell) { scratch.tileIndex[cell] = static_cast<int16_t>(tileCount); });
  enumerateCells(activeArea, [&](int cell, int tile) {
    scratch.tileIndex[cell] = static_cast<int16_t>(tile);
    scratch.cells[tile] = static_cast<int16_t>(cell);
  });
  const GlobalSummary summary =
      analyzeFeatures(boards, activeArea, decidedMargin, scratch.territory, scratch.features);
  const int64_t firstRow = scratch.firstRow;
  forEachIndex(tileCount, [&](int tile) {
    TileFeatureWriter(scratch.territory, scratch.features, summary, scratch.cells[tile])
        .writeFeatures(batch.features + (firstRow + tile) * kFeatureStride);
    batch.tiles[firstRow + tile] = describeTile(scratch, scratch.cells[tile]);
  });
  if (request.isPolicyNeeded) markRiskyMoves(boards, activeArea, scratch, batch.tiles + firstRow);
  if (request.fillDeltas == nullptr) return;
  // The features are written, so their maps are free.
  const int matterBudget = FillPlanner(boards, activeArea, scratch.territory,
                                       scratch.features.boundaryDistance, *request.fillDeltas)
                               .planOrders();
  runOnce([&] { header.matterBudget = matterBudget; });
}

}  // namespace turf::gpu
