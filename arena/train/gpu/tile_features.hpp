// The device's version of bot/network/features.cpp, in the same order. One lane writes one tile.
#pragma once

#include "arena/train/gpu/batch.hpp"
#include "arena/train/gpu/feature_analysis.hpp"

namespace turf::gpu {

TURF_DEVICE int countAdjacentRobots(const Position& view, int seat, int cell) {
  int count = 0;
  for (int direction = 0; direction < kDirectionCount; ++direction)
    count += getRobotCount(view, seat, getNeighbor(cell, direction));
  return count;
}

// All loops are unrolled, so that the cursor is a constant and the features stay in registers.
class TileFeatureWriter {
 public:
  TURF_DEVICE TileFeatureWriter(const TerritoryMaps& territory, const FeatureMaps& maps,
                                const GlobalSummary& summary, int cell)
      : view_(territory.view), territory_(territory), maps_(maps), summary_(summary), cell_(cell) {}

  TURF_DEVICE void writeFeatures(Half* target) {
    writeGlobalBoardFeatures();
    writeBoardFeatures();
    writeTargetingFeatures();
    writeDefenseFeatures();
    writeEconomyFeatures();
    writeSiegeFeatures();
    writeFlag(true);  // the input of the bias
    storeHalves(target, features_);
  }

 private:
  // Normalization divisors: kScaleN maps the value N to 1.
  enum Scale { kScale2 = 2, kScale4 = 4, kScale8 = 8, kScale16 = 16, kScale64 = 64 };

  TURF_DEVICE void writeFlag(bool value) { features_[cursor_++] = value ? 1 : 0; }
  TURF_DEVICE void writeMembership(const BoardRows& rows) { writeFlag(hasCell(rows, cell_)); }

  template <class Number>
  TURF_DEVICE void writeScaled(Number value, int scale) {
    constexpr int kMaxFeatureValue = 4 * kActivationScale;
    const int fixedPoint = static_cast<int>(value * kActivationScale / scale);
    features_[cursor_++] =
        static_cast<float>(clampInt(fixedPoint, -kMaxFeatureValue, kMaxFeatureValue)) / kActivationScale;
  }

  TURF_DEVICE void writeGlobalBoardFeatures() {
    TURF_UNROLL
    for (int seat = 0; seat < kSeatCount; ++seat) {
      writeScaled(view_.matter[seat] / kPurchaseCost, kScale4);
      writeFlag(view_.matter[seat] >= 2 * kPurchaseCost);
      writeScaled(view_.matter[seat] % kPurchaseCost, kPurchaseCost);
      writeScaled(summary_.incomes[seat], kScale8);
    }
    writeScaled(summary_.decidedMargin, kScale16);
    writeScaled(summary_.ownedLead, kScale8);
    writeScaled(summary_.tileCount, kScale64);
    writeScaled(kMaxNoProgressTurns - view_.noProgressTurnsLeft, kScale16);
    writeScaled(max(0, view_.turn + kScale16 - kMaxTurns), kScale8);
  }

  TURF_DEVICE void writeConnectivityFeatures(const BoardRows& passable) {
    int neighborCount = 0;
    int cornerCount = 0;
    for (int direction = 0; direction < kDirectionCount; ++direction) {
      const int columnOffset = getNeighbor(0, direction % 2);
      const int rowOffset = getNeighbor(0, 2 + direction / 2);
      neighborCount += hasCell(passable, getNeighbor(cell_, direction));
      cornerCount += hasCell(passable, cell_ + columnOffset) && hasCell(passable, cell_ + rowOffset) &&
                     hasCell(passable, cell_ + columnOffset + rowOffset);
    }
    writeScaled(neighborCount, kScale2);
    writeFlag(neighborCount - cornerCount > 1);
  }

  TURF_DEVICE void writeBoardFeatures() {
    TURF_UNROLL
    for (int seat = 0; seat < kSeatCount; ++seat) {
      const int robotCount = getRobotCount(view_, seat, cell_);
      writeMembership(view_.owned[seat]);
      writeScaled(robotCount, kScale4);
      writeFlag(robotCount > 0);
      writeFlag(robotCount > 1);
      writeMembership(maps_.harvested[seat]);
    }
    const int turnsUntilGrass = territory_.turnsUntilGrass[cell_];
    writeScaled(view_.scrap[cell_], kScale4);
    writeFlag(turnsUntilGrass == kInfiniteTurns);
    writeFlag(turnsUntilGrass == 1);
    writeFlag(turnsUntilGrass == 2);
    writeScaled(turnsUntilGrass == kInfiniteTurns ? 0 : turnsUntilGrass, kScale4);
    writeConnectivityFeatures(maps_.activeArea);
    writeConnectivityFeatures(maps_.activePermanent);
  }

  TURF_DEVICE void writeTargetingFeatures() {
    writeScaled(summary_.decidedMargin + summary_.reachedFirstLead, kScale8);
    writeScaled(summary_.boundarySize, kScale8);
    writeScaled(summary_.turnsUntilContact, kScale4);
    TURF_UNROLL
    for (int seat = 0; seat < kSeatCount; ++seat) {
      writeScaled(territory_.arrivalTurns[seat][cell_], kScale4);
      writeScaled(maps_.robotDistance[seat][cell_], kScale4);
      writeMembership(maps_.reachedFirst[seat]);
      writeMembership(maps_.connected[seat]);
    }
    const int ownTurns = territory_.arrivalTurns[kMe][cell_];
    const int opponentTurns = territory_.arrivalTurns[kOpponent][cell_];
    writeScaled(clampInt(opponentTurns - ownTurns, -kScale4, kScale4), kScale2);
    writeMembership(maps_.boundary);
    writeScaled(maps_.boundaryDistance[cell_], kScale4);
    writeScaled(min(int{maps_.neutralDistance[cell_]}, int{kScale8}), kScale4);
    writeFlag(ownTurns != kInfiniteTurns && opponentTurns != kInfiniteTurns);
  }

  // A flood fill in a window of rows, which one lane can hold.
  TURF_DEVICE int countExposedTiles() const {
    constexpr int kRadius = 3;
    constexpr int kWindowSize = 2 * kRadius + 1;
    const int firstRow = cell_ / kRowStride - kRadius;
    uint32_t reached[kWindowSize + 1] = {};
    reached[kRadius] = 1U << cell_ % kRowStride;
    TURF_UNROLL
    for (int step = 0; step < kRadius; ++step) {
      uint32_t above = 0;
      TURF_UNROLL
      for (int row = 0; row < kWindowSize; ++row) {
        const uint32_t bits = reached[row];
        reached[row] |=
            (bits << 1 | bits >> 1 | above | reached[row + 1]) & maps_.undefended[max(0, firstRow + row)];
        above = bits;
      }
    }
    reached[kRadius] &= ~(1U << cell_ % kRowStride);
    int count = 0;
    TURF_UNROLL
    for (int row = 0; row < kWindowSize; ++row)
      count += countBits(reached[row] & maps_.permanent[max(0, firstRow + row)]);
    return count;
  }

  TURF_DEVICE void writeDefenseFeatures() {
    const int robotCount = getRobotCount(view_, kMe, cell_);
    const int defenderCount = robotCount + countAdjacentRobots(view_, kMe, cell_);
    const int attackerCount =
        getRobotCount(view_, kOpponent, cell_) + countAdjacentRobots(view_, kOpponent, cell_);
    writeScaled(defenderCount, kScale4);
    writeScaled(attackerCount, kScale4);
    writeFlag(attackerCount > 0);
    writeScaled(clampInt(attackerCount - robotCount, -kScale2, kScale2), kScale2);
    writeScaled(clampInt(defenderCount - attackerCount, -kScale2, kScale2), kScale2);
    writeScaled(hasCell(maps_.exposed, cell_) ? countExposedTiles() : 0, kScale8);
  }

  TURF_DEVICE void writeEconomyFeatures() {
    const int builderSeat = hasCell(maps_.reachedFirst[kOpponent], cell_) ? kOpponent : kMe;
    int matter = 0;
    int destroyedCount = 0;
    int lostTileLead = 0;
    for (int direction = 0; direction <= kDirectionCount; ++direction) {
      const int cell = direction < kDirectionCount ? getNeighbor(cell_, direction) : cell_;
      if (view_.scrap[cell] == 0) continue;
      const int turns = min(int{view_.scrap[cell]}, int{view_.scrap[cell_]});
      const bool isHarvested = hasCell(maps_.harvested[builderSeat], cell);
      matter += max(0, turns - (isHarvested ? countHarvestTurns(view_, builderSeat, cell) : 0));
      if (view_.scrap[cell] != turns || !hasCell(maps_.permanent, cell)) continue;
      ++destroyedCount;
      lostTileLead += hasCell(maps_.reachedFirst[kMe], cell) - hasCell(maps_.reachedFirst[kOpponent], cell);
    }
    const float lead = summary_.getMaterialLead();
    const float tileMargin = summary_.predictTileMargin(lead);
    const float materialGain =
        static_cast<float>((matter - kPurchaseCost) * (1 - 2 * builderSeat)) / kPurchaseCost;
    writeScaled(summary_.material[kMe], kScale16);
    writeScaled(summary_.material[kOpponent], kScale16);
    writeScaled(lead, kScale4);
    writeScaled(tileMargin, kScale16);
    writeScaled(matter, kScale16);
    writeScaled(destroyedCount, kScale2);
    writeScaled(lostTileLead, kScale2);
    writeScaled(
        summary_.predictTileMargin(lead + materialGain) - tileMargin - static_cast<float>(lostTileLead),
        kScale8);
    writeScaled(matter, kScale8 * (destroyedCount + 1));
    writeFlag(destroyedCount <= 1);
  }

  TURF_DEVICE void writeSiegeFeatures() {
    const RegionSummary& region = maps_.regions[maps_.regionIndex[cell_]];
    TURF_UNROLL
    for (int seat = 0; seat < kSeatCount; ++seat) {
      const int availableRobotCount = summary_.robotCounts[seat] + view_.matter[seat] / kPurchaseCost;
      const float pendingMaterial = summary_.material[seat] - static_cast<float>(availableRobotCount);
      writeScaled((view_.matter[seat] % kPurchaseCost + summary_.incomes[seat]) / kPurchaseCost, 1);
      writeScaled(pendingMaterial, kScale4);
      writeFlag(pendingMaterial >= 1);
    }
    writeScaled(clampInt(summary_.ownedLead, -1, 1), 1);
    writeScaled(summary_.decidedMargin + summary_.unopposedLead, kScale8);
    TURF_UNROLL
    for (int seat = 0; seat < kSeatCount; ++seat) {
      writeScaled(region.robotCounts[seat], kScale8);
      writeScaled(region.entryCounts[seat], kScale4);
    }
    writeScaled(region.robotCounts[kMe] + view_.matter[kMe] / kPurchaseCost - region.robotCounts[kOpponent] -
                    view_.matter[kOpponent] / kPurchaseCost,
                kScale2);
    writeScaled(region.tileCount, summary_.tileCount);
    writeMembership(maps_.unopposed[kMe]);
    writeMembership(maps_.unopposed[kOpponent]);
  }

  const Position& view_;
  const TerritoryMaps& territory_;
  const FeatureMaps& maps_;
  const GlobalSummary& summary_;
  int cell_;
  int cursor_ = 0;
  float features_[kFeatureStride] = {};
};

}  // namespace turf::gpu
