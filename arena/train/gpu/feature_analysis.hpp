// The analysis behind the input features: the device's version of FrontLine and of FeatureExtractor's
// constructor.
#pragma once

#include "arena/train/gpu/territory.hpp"
#include "bot/analysis/economy.hpp"

namespace turf::gpu {

// Later regions share the last entry.
constexpr int kMaxRegionCount = 64;

struct RegionSummary {
  int16_t robotCounts[kSeatCount];
  int16_t entryCounts[kSeatCount];
  int16_t tileCount;
};

// The part that is in shared memory.
struct FeatureMaps {
  CellBytes boundaryDistance;
  CellBytes neutralDistance;
  CellBytes robotDistance[kSeatCount];
  CellBytes regionIndex;
  RegionSummary regions[kMaxRegionCount];
  BoardRows activeArea;
  BoardRows permanent;
  BoardRows activePermanent;
  BoardRows boundary;
  BoardRows exposed;
  BoardRows undefended;  // what an attacker can cross behind the front
  BoardRows reachedFirst[kSeatCount];
  BoardRows harvested[kSeatCount];
  BoardRows connected[kSeatCount];
  BoardRows unopposed[kSeatCount];
};

// The part that is in registers.
struct GlobalSummary {
  TURF_DEVICE float getMaterialLead() const { return material[kMe] - material[kOpponent]; }

  // As MaterialModel::predictTileMargin.
  TURF_DEVICE float predictTileMargin(float lead) const {
    constexpr MaterialModel kModel = kPublishedMaterialModel;
    const float scale = kModel.leadBase + kModel.leadPerTile * boundarySize +
                        kModel.leadPerTurn * static_cast<float>(turnsUntilContact);
    return (kModel.plateauPerTile + kModel.plateauPerSquare * boundarySize) * boundarySize * lead /
           sqrtf(scale * scale + lead * lead);
  }

  int tileCount;
  int decidedMargin;
  int ownedLead;
  int reachedFirstLead;
  int unopposedLead;
  int turnsUntilContact;
  float boundarySize;
  int robotCounts[kSeatCount];
  int incomes[kSeatCount];
  float material[kSeatCount];
};

// Returns the number of turns for which the recyclers of `seat` collect from `cell`.
TURF_DEVICE int countHarvestTurns(const Position& view, int seat, int cell) {
  int turns = 0;
  for (int direction = 0; direction <= kDirectionCount; ++direction) {
    const int site = direction < kDirectionCount ? getNeighbor(cell, direction) : cell;
    if (hasCell(view.recyclers, site) && hasCell(view.owned[seat], site))
      turns = max(turns, int{view.scrap[site]});
  }
  return min(turns, int{view.scrap[cell]});
}

// A tile that turns to grass soon counts as a fraction.
TURF_DEVICE float computeBoundarySize(const TerritoryMaps& maps, Board boundary) {
  constexpr int kFullWeightTurns = 10;
  const int totalTurns = sumOverCells(boundary, [&](int cell) {
    int neighborTurns = 0;
    for (int direction = 0; direction < kDirectionCount; ++direction) {
      const int neighbor = getNeighbor(cell, direction);
      if (!hasCell(maps.view.recyclers, neighbor))
        neighborTurns = max(neighborTurns, int{maps.turnsUntilGrass[neighbor]});
    }
    return min(min(neighborTurns, int{maps.turnsUntilGrass[cell]}), kFullWeightTurns);
  });
  return static_cast<float>(totalTurns) / kFullWeightTurns;
}

TURF_DEVICE void summarizeRegions(const TerritoryBoards& boards, Board activeArea, const Position& view,
                                  FeatureMaps& maps) {
  for (int index = 0; hasAny(activeArea); index = min(index + 1, kMaxRegionCount - 1)) {
    const Board region = popComponent(activeArea);
    forEachCell(region, [&](int cell) { maps.regionIndex[cell] = index; });
    RegionSummary summary{};
    summary.tileCount = static_cast<int16_t>(countCells(region));
    TURF_UNROLL
    for (int seat = 0; seat < kSeatCount; ++seat) {
      summary.robotCounts[seat] = static_cast<int16_t>(
          sumOverCells(boards.stacks[seat] & region, [&](int cell) { return view.robots[cell]; }));
      summary.entryCounts[seat] = static_cast<int16_t>(
          countCells(boards.owned[seat] & region & getAdjacent(loadBoard(maps.unopposed[1 - seat]))));
    }
    runOnce([&] { maps.regions[index] = summary; });
  }
}

TURF_DEVICE GlobalSummary analyzeFeatures(const TerritoryBoards& boards, Board activeArea, int decidedMargin,
                                          const TerritoryMaps& territory, FeatureMaps& maps) {
  // The features saturate at these distances.
  constexpr int kMaxDistance = 16;
  constexpr int kMaxNeutralDistance = 8;
  const Position& view = territory.view;
  const Board boundary = ((boards.reachable[kMe] - boards.reachedFirst[kOpponent]) &
                          getAdjacent(boards.reachedFirst[kOpponent])) |
                         (boards.contested & getAdjacent(boards.reachedFirst[kMe]));
  const Board permanent = boards.permanent & activeArea;
  const uint32_t contactTurns =
      minimizeOverCells(boards.reachable[kMe] & boards.reachable[kOpponent] & boundary, [&](int cell) {
        return max(int{territory.arrivalTurns[kMe][cell]}, int{territory.arrivalTurns[kOpponent][cell]});
      });
  GlobalSummary summary{};
  summary.tileCount = countCells(activeArea);
  summary.decidedMargin = decidedMargin;
  summary.turnsUntilContact = contactTurns == kNoKey ? 0 : static_cast<int>(contactTurns);
  summary.boundarySize = computeBoundarySize(territory, boundary);
  computeDistances(territory, maps.boundaryDistance, kMaxDistance, boundary);
  computeDistances(territory, maps.neutralDistance, kMaxNeutralDistance,
                   permanent - boards.owned[kMe] - boards.owned[kOpponent]);
  TURF_UNROLL
  for (int seat = 0; seat < kSeatCount; ++seat) {
    const int sign = 1 - 2 * seat;
    const Board harvested = dilate(boards.recyclers & boards.owned[seat]) & boards.land;
    const Board unopposed = floodFill(boards.owned[seat] & activeArea, activeArea - boards.owned[1 - seat]);
    const int futureMatter =
        sumOverCells(harvested, [&](int cell) { return countHarvestTurns(view, seat, cell); });
    summary.ownedLead += sign * countCells(boards.owned[seat]);
    summary.reachedFirstLead += sign * countCells(boards.reachedFirst[seat] & permanent);
    summary.unopposedLead += sign * countCells(unopposed & permanent);
    summary.robotCounts[seat] =
        sumOverCells(boards.stacks[seat], [&](int cell) { return view.robots[cell]; });
    summary.incomes[seat] = countCells(harvested);
    summary.material[seat] =
        static_cast<float>(view.matter[seat] + kPurchaseCost * summary.robotCounts[seat] + futureMatter) /
        kPurchaseCost;
    computeDistances(territory, maps.robotDistance[seat], kMaxDistance, boards.stacks[seat] & activeArea);
    storeBoard(maps.reachedFirst[seat], boards.reachedFirst[seat]);
    storeBoard(maps.harvested[seat], harvested);
    storeBoard(maps.connected[seat], floodFill(permanent & boards.owned[seat], permanent));
    storeBoard(maps.unopposed[seat], unopposed);
  }
  storeBoard(maps.activeArea, activeArea);
  storeBoard(maps.permanent, boards.permanent);
  storeBoard(maps.activePermanent, permanent);
  storeBoard(maps.boundary, boundary);
  storeBoard(maps.exposed,
             boundary | ((boards.owned[kMe] - boards.recyclers) & getAdjacent(boards.stacks[kOpponent])));
  storeBoard(maps.undefended,
             boards.land - boards.recyclers - boards.reachedFirst[kOpponent] - boards.stacks[kMe]);
  summarizeRegions(boards, activeArea, view, maps);
  return summary;
}

}  // namespace turf::gpu
