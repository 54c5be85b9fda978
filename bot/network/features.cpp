#include "bot/network/features.hpp"

#include <algorithm>

#include "bot/analysis/economy.hpp"
#include "bot/analysis/front_line.hpp"
#include "bot/network/layout.hpp"

namespace turf {
namespace {

// Normalization divisors: kScaleN maps the value N to an activation of 1.
constexpr int kScale2 = 2;
constexpr int kScale4 = 4;
constexpr int kScale8 = 8;
constexpr int kScale16 = 16;
constexpr int kScale64 = 64;
constexpr int kMaxFeatureValue = 4 * kActivationScale;
constexpr int kExposureRadius = 3;

// Writes consecutive fixed-point features.
class FeatureWriter {
 public:
  explicit FeatureWriter(int16_t* cursor) : cursor_(cursor) {}
  void writeFlag(bool value) { *cursor_++ = value ? kActivationScale : 0; }
  template <class Number>
  void writeScaled(Number value, int scale) {
    *cursor_++ = static_cast<int16_t>(
        std::clamp(static_cast<int>(value * kActivationScale / scale), -kMaxFeatureValue, kMaxFeatureValue));
  }

 private:
  int16_t* cursor_;
};

// Each feature group starts with the features shared by all tiles of a region, followed by the per-tile ones.
class FeatureExtractor {
 public:
  explicit FeatureExtractor(const Observation& observation)
      : observation_(observation),
        state_(observation.state),
        territory_(observation.territory),
        frontLine_(state_, territory_) {
    const PassabilityMap passability(state_, territory_);
    permanentTiles_ = territory_.permanentTiles & observation.activeArea;
    boundaryDistance_ = passability.computeDistances(frontLine_.boundary).distances;
    neutralDistance_ =
        passability.computeDistances(permanentTiles_ - state_.owned[kMe] - state_.owned[kOpponent]).distances;
    for (int seat = 0; seat < kSeatCount; ++seat) {
      robotDistance_[seat] =
          passability.computeDistances(state_.getStackTiles(seat) & observation.activeArea).distances;
      harvestedTiles_[seat] = state_.getHarvestedTiles(seat);
      connectedTiles_[seat] = (permanentTiles_ & state_.owned[seat]).floodFill(permanentTiles_);
      material_[seat] = computeMaterial(state_, seat);
      unopposedTiles_[seat] = (state_.owned[seat] & observation.activeArea)
                                  .floodFill(observation.activeArea - state_.owned[1 - seat]);
    }
    materialLead_ = material_[kMe] - material_[kOpponent];
    predictedTileMargin_ = kPublishedMaterialModel.predictTileMargin(materialLead_, frontLine_.boundarySize,
                                                                     frontLine_.turnsUntilContact);
  }

  std::vector<int16_t> buildFeatureMatrix() const {
    std::vector<int16_t> features(observation_.getTileCount() * kFeatureCount);
    std::array<int16_t, kFeatureCount> sharedFeatures{};
    writeGlobalFeatures(FeatureWriter(&sharedFeatures[kBoardFeatureOffset]),
                        FeatureWriter(&sharedFeatures[kTargetingFeatureOffset]),
                        FeatureWriter(&sharedFeatures[kEconomyFeatureOffset]));
    writeReserveFeatures(FeatureWriter(&sharedFeatures[kSiegeFeatureOffset]));
    for (Bitboard remainingTiles = observation_.activeArea; remainingTiles.hasAny();) {
      const Bitboard region = remainingTiles.popComponent();
      writeRegionFeatures(FeatureWriter(&sharedFeatures[kSiegeFeatureOffset + kReserveFeatureCount]), region);
      for (Cell cell : region) {
        int16_t* const tileFeatures = &features[observation_.nodeIndex[cell] * kFeatureCount];
        std::copy(sharedFeatures.begin(), sharedFeatures.end(), tileFeatures);
        writeBoardFeatures(FeatureWriter(tileFeatures + kBoardFeatureOffset + kSharedBoardFeatureCount),
                           cell);
        writeTargetingFeatures(
            FeatureWriter(tileFeatures + kTargetingFeatureOffset + kSharedTargetingFeatureCount), cell);
        writeDefenseFeatures(FeatureWriter(tileFeatures + kDefenseFeatureOffset), cell);
        writeEconomyFeatures(FeatureWriter(tileFeatures + kEconomyFeatureOffset + kSharedEconomyFeatureCount),
                             cell);
        writeSiegeFeatures(FeatureWriter(tileFeatures + kSiegeFeatureOffset + kSharedSiegeFeatureCount),
                           cell);
      }
    }
    return features;
  }

 private:
  static constexpr int kSharedBoardFeatureCount = 13;
  static constexpr int kSharedTargetingFeatureCount = 3;
  static constexpr int kSharedEconomyFeatureCount = 4;
  static constexpr int kReserveFeatureCount = 8;
  static constexpr int kSharedSiegeFeatureCount = kReserveFeatureCount + 6;

  static int computeTileLead(const std::array<Bitboard, kSeatCount>& tilesBySeat, const Bitboard& mask) {
    return (tilesBySeat[kMe] & mask).countCells() - (tilesBySeat[kOpponent] & mask).countCells();
  }

  void writeGlobalFeatures(FeatureWriter boardWriter, FeatureWriter targetingWriter,
                           FeatureWriter economyWriter) const {
    for (int seat = 0; seat < kSeatCount; ++seat) {
      boardWriter.writeScaled(state_.matter[seat] / kPurchaseCost, kScale4);
      boardWriter.writeFlag(state_.matter[seat] >= 2 * kPurchaseCost);
      boardWriter.writeScaled(state_.matter[seat] % kPurchaseCost, kPurchaseCost);
      boardWriter.writeScaled(harvestedTiles_[seat].countCells(), kScale8);
      economyWriter.writeScaled(material_[seat], kScale16);
    }
    boardWriter.writeScaled(observation_.getDecidedMargin(), kScale16);
    boardWriter.writeScaled(computeTileLead(state_.owned, state_.land), kScale8);
    boardWriter.writeScaled(observation_.getTileCount(), kScale64);
    boardWriter.writeScaled(kMaxNoProgressTurns - state_.noProgressTurnsLeft, kScale16);
    boardWriter.writeScaled(std::max(0, state_.turn + kScale16 - kMaxTurns), kScale8);
    targetingWriter.writeScaled(
        observation_.getDecidedMargin() + computeTileLead(territory_.reachedFirst, permanentTiles_), kScale8);
    targetingWriter.writeScaled(frontLine_.boundarySize, kScale8);
    targetingWriter.writeScaled(frontLine_.turnsUntilContact, kScale4);
    economyWriter.writeScaled(materialLead_, kScale4);
    economyWriter.writeScaled(predictedTileMargin_, kScale16);
  }

  // A choke point is won by the seat that has, or can afford in time, one more robot in its region.
  void writeReserveFeatures(FeatureWriter writer) const {
    for (int seat = 0; seat < kSeatCount; ++seat) {
      const int availableRobotCount = state_.countRobots(seat) + state_.matter[seat] / kPurchaseCost;
      const float pendingMaterial = material_[seat] - static_cast<float>(availableRobotCount);
      writer.writeScaled(
          (state_.matter[seat] % kPurchaseCost + harvestedTiles_[seat].countCells()) / kPurchaseCost, 1);
      writer.writeScaled(pendingMaterial, kScale4);
      writer.writeFlag(pendingMaterial >= 1);
    }
    writer.writeScaled(std::clamp(state_.countTiles(kMe) - state_.countTiles(kOpponent), -1, 1), 1);
    writer.writeScaled(observation_.getDecidedMargin() + computeTileLead(unopposedTiles_, permanentTiles_),
                       kScale8);
  }

  void writeRegionFeatures(FeatureWriter writer, const Bitboard& region) const {
    std::array<int, kSeatCount> robotCounts{};
    for (int seat = 0; seat < kSeatCount; ++seat) {
      for (Cell cell : state_.getStackTiles(seat) & region) robotCounts[seat] += state_.robots[cell];
      writer.writeScaled(robotCounts[seat], kScale8);
      const Bitboard entryTiles = state_.owned[seat] & region & unopposedTiles_[1 - seat].getAdjacent();
      writer.writeScaled(entryTiles.countCells(), kScale4);
    }
    writer.writeScaled(robotCounts[kMe] + state_.matter[kMe] / kPurchaseCost - robotCounts[kOpponent] -
                           state_.matter[kOpponent] / kPurchaseCost,
                       kScale2);
    writer.writeScaled(region.countCells(), observation_.getTileCount());
  }

  // Writes the number of neighbors of `cell` in `passableTiles`, and whether it is a local articulation
  // point.
  static void writeConnectivityFeatures(FeatureWriter& writer, const Bitboard& passableTiles, Cell cell) {
    int neighborCount = 0;
    int cornerCount = 0;
    for (Cell neighbor : getNeighbors(cell)) neighborCount += passableTiles.contains(neighbor) ? 1 : 0;
    for (int columnOffset : {-1, 1}) {
      for (int rowOffset : {-kStride, kStride}) {
        cornerCount += passableTiles.contains(cell + columnOffset) &&
                               passableTiles.contains(cell + rowOffset) &&
                               passableTiles.contains(cell + columnOffset + rowOffset)
                           ? 1
                           : 0;
      }
    }
    writer.writeScaled(neighborCount, kScale2);
    writer.writeFlag(neighborCount - cornerCount > 1);
  }

  void writeBoardFeatures(FeatureWriter writer, Cell cell) const {
    for (int seat = 0; seat < kSeatCount; ++seat) {
      const int robotCount = state_.getRobotCount(seat, cell);
      writer.writeFlag(state_.owned[seat].contains(cell));
      writer.writeScaled(robotCount, kScale4);
      writer.writeFlag(robotCount > 0);
      writer.writeFlag(robotCount > 1);
      writer.writeFlag(harvestedTiles_[seat].contains(cell));
    }
    const int turnsUntilGrass = territory_.turnsUntilGrass[cell];
    writer.writeScaled(state_.scrap[cell], kScale4);
    writer.writeFlag(turnsUntilGrass == kInfiniteTurns);
    writer.writeFlag(turnsUntilGrass == 1);
    writer.writeFlag(turnsUntilGrass == 2);
    writer.writeScaled(turnsUntilGrass == kInfiniteTurns ? 0 : turnsUntilGrass, kScale4);
    writeConnectivityFeatures(writer, observation_.activeArea, cell);
    writeConnectivityFeatures(writer, permanentTiles_, cell);
  }

  void writeTargetingFeatures(FeatureWriter writer, Cell cell) const {
    for (int seat = 0; seat < kSeatCount; ++seat) {
      writer.writeScaled(territory_.arrivalTurns[seat][cell], kScale4);
      writer.writeScaled(robotDistance_[seat][cell], kScale4);
      writer.writeFlag(territory_.reachedFirst[seat].contains(cell));
      writer.writeFlag(connectedTiles_[seat].contains(cell));
    }
    writer.writeScaled(
        std::clamp(territory_.arrivalTurns[kOpponent][cell] - territory_.arrivalTurns[kMe][cell], -kScale4,
                   kScale4),
        kScale2);
    writer.writeFlag(frontLine_.boundary.contains(cell));
    writer.writeScaled(boundaryDistance_[cell], kScale4);
    writer.writeScaled(std::min<int>(neutralDistance_[cell], kScale8), kScale4);
    writer.writeFlag(territory_.reachable[kMe].contains(cell) &&
                     territory_.reachable[kOpponent].contains(cell));
  }

  void writeDefenseFeatures(FeatureWriter writer, Cell cell) const {
    const int defenderCount = frontLine_.reachableRobotCount[kMe][cell];
    const int attackerCount = frontLine_.reachableRobotCount[kOpponent][cell];
    writer.writeScaled(defenderCount, kScale4);
    writer.writeScaled(attackerCount, kScale4);
    writer.writeFlag(attackerCount > 0);
    writer.writeScaled(std::clamp(attackerCount - state_.getRobotCount(kMe, cell), -kScale2, kScale2),
                       kScale2);
    writer.writeScaled(std::clamp(defenderCount - attackerCount, -kScale2, kScale2), kScale2);
    const bool isExposed = frontLine_.threatened.contains(cell) || frontLine_.boundary.contains(cell);
    writer.writeScaled(
        isExposed ? findExposedTiles(state_, territory_, cell, kExposureRadius).countCells() : 0, kScale8);
  }

  // Evaluates a recycler on `cell`, built by the opponent if it reaches the tile first, and otherwise by kMe.
  void writeEconomyFeatures(FeatureWriter writer, Cell cell) const {
    const int builderSeat = territory_.reachedFirst[kOpponent].contains(cell) ? kOpponent : kMe;
    const RecyclerYield recyclerYield = computeRecyclerYield(state_, territory_, builderSeat, cell);
    const float materialGain =
        static_cast<float>((recyclerYield.matter - kPurchaseCost) * (1 - 2 * builderSeat)) / kPurchaseCost;
    const float predictedTileGain =
        kPublishedMaterialModel.predictTileMargin(materialLead_ + materialGain, frontLine_.boundarySize,
                                                  frontLine_.turnsUntilContact) -
        predictedTileMargin_;
    const int lostTileLead = computeTileLead(territory_.reachedFirst, recyclerYield.destroyedTiles);
    writer.writeScaled(recyclerYield.matter, kScale16);
    writer.writeScaled(recyclerYield.destroyedTiles.countCells(), kScale2);
    writer.writeScaled(lostTileLead, kScale2);
    writer.writeScaled(predictedTileGain - static_cast<float>(lostTileLead), kScale8);
    writer.writeScaled(recyclerYield.matter, kScale16 * (recyclerYield.destroyedTiles.countCells() + 1) / 2);
    writer.writeFlag(recyclerYield.destroyedTiles.countCells() <= 1);
  }

  void writeSiegeFeatures(FeatureWriter writer, Cell cell) const {
    for (const Bitboard& seatTiles : unopposedTiles_) writer.writeFlag(seatTiles.contains(cell));
  }

  const Observation& observation_;
  const State& state_;
  const Territory& territory_;
  FrontLine frontLine_;
  Bitboard permanentTiles_;
  CellArray<uint8_t> boundaryDistance_;
  CellArray<uint8_t> neutralDistance_;
  std::array<CellArray<uint8_t>, kSeatCount> robotDistance_;
  std::array<Bitboard, kSeatCount> harvestedTiles_;
  std::array<Bitboard, kSeatCount> connectedTiles_;  // permanent tiles connected to one that the seat owns
  std::array<Bitboard, kSeatCount> unopposedTiles_;  // reachable without crossing the other seat's tiles
  std::array<float, kSeatCount> material_;
  float materialLead_;
  float predictedTileMargin_;
};

}  // namespace

std::vector<int16_t> extractFeatures(const Observation& observation) {
  return FeatureExtractor(observation).buildFeatureMatrix();
}

}  // namespace turf
