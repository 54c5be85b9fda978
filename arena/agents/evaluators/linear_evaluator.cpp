#include "arena/agents/evaluators/linear_evaluator.hpp"

#include <algorithm>
#include <numeric>

#include "bot/analysis/economy.hpp"
#include "bot/analysis/front_line.hpp"
#include "bot/analysis/voronoi_partition.hpp"

namespace turf {
namespace {

// Weights in tiles, indexed by Feature. Fitted by logistic regression to the outcomes of planner games.
constexpr FeatureVector kMaterialWeights = {1, 2.8F, 0.32F, 0.53F};
constexpr FeatureVector kPositionalWeights = {0.17F, 0.8F,  0.067F, 0.09F,  1,     0.21F,
                                              0.63F, 0.02F, -0.63F, -0.07F, 0.15F, -0.11F};

// Distance features are clamped to this value.
constexpr int kDistanceCap = 6;

class FeatureAccumulator {
 public:
  void addFeature(Feature feature, int seat, float amount) {
    features[static_cast<size_t>(feature)] += seat == kMe ? amount : -amount;
  }
  void addFeature(Feature feature, int seat, int amount) {
    addFeature(feature, seat, static_cast<float>(amount));
  }

  FeatureVector features{};
};

void addPositionalFeatures(const State& state, FeatureAccumulator& accumulator) {
  const Territory territory(state);
  const VoronoiPartition partition(state, PassabilityMap(state, territory));
  const FrontLine frontLine(state, territory);
  const Bitboard mutuallyReachable = territory.getMutuallyReachable();
  if (mutuallyReachable.hasAny()) {
    const float materialLead = computeMaterial(state, kMe) - computeMaterial(state, kOpponent);
    accumulator.addFeature(Feature::kPredictedTileMargin, kMe,
                           kPublishedMaterialModel.predictTileMargin(materialLead, partition.boundarySize,
                                                                     frontLine.turnsUntilContact));
    accumulator.addFeature(Feature::kMaterialLead, kMe, materialLead);
  } else {
    // Once the seats are disconnected, only kReachedFirst (the tiles that each will fill) is relevant.
    accumulator.features = {};
  }
  for (int seat = 0; seat < kSeatCount; ++seat) {
    const int opponentSeat = 1 - seat;

    accumulator.addFeature(Feature::kReachedFirst, seat, partition.assignedTiles[seat].countCells());
    if (!mutuallyReachable.hasAny()) continue;
    for (Cell cell : territory.reachedFirst[seat] &
                         (mutuallyReachable - territory.reachedFirst[seat]).getAdjacent() &
                         territory.permanentTiles) {
      const bool safe =
          frontLine.reachableRobotCount[seat][cell] >= frontLine.reachableRobotCount[opponentSeat][cell];
      accumulator.addFeature(safe ? Feature::kSafeBoundary : Feature::kThreatenedBoundary, seat, 1);
    }
    for (Cell cell : state.getStackTiles(seat)) {
      accumulator.addFeature(
          Feature::kOpponentDistance, seat,
          state.robots[cell] * std::min<int>(territory.arrivalTurns[opponentSeat][cell], kDistanceCap));
    }
    accumulator.addFeature(
        Feature::kContact, seat,
        (state.getStackTiles(seat).getAdjacent() & state.getSpawnableTiles(opponentSeat)).countCells());
    int minSiteDistance = kDistanceCap;
    for (Cell cell : territory.reachedFirst[seat] & territory.permanentTiles) {
      if (territory.arrivalTurns[seat][cell] < minSiteDistance &&
          isEfficientRecyclerSite(state, territory, cell))
        minSiteDistance = territory.arrivalTurns[seat][cell];
    }
    accumulator.addFeature(Feature::kSiteDistance, seat, minSiteDistance);
  }
}

}  // namespace

FeatureVector LinearEvaluator::extractFeatures(const State& state) const {
  FeatureAccumulator accumulator;
  for (int seat = 0; seat < kSeatCount; ++seat) {
    accumulator.addFeature(Feature::kTiles, seat, state.countTiles(seat));
    accumulator.addFeature(Feature::kRobots, seat, state.countRobots(seat));
    accumulator.addFeature(Feature::kMatter, seat, state.matter[seat]);
    accumulator.addFeature(Feature::kIncome, seat, state.getHarvestedTiles(seat).countCells());
  }
  if (kind_ == Kind::kPositional) addPositionalFeatures(state, accumulator);
  return accumulator.features;
}

float LinearEvaluator::computeWeightedSum(const State& state) const {
  const FeatureVector& weights = kind_ == Kind::kMaterial ? kMaterialWeights : kPositionalWeights;
  return std::inner_product(weights.begin(), weights.end(), extractFeatures(state).begin(), 0.F);
}

float LinearEvaluator::evaluate(const State& state) const {
  if (state.isTerminal()) return computeOutcome(state);
  return std::clamp(kValuePerTile * (computeWeightedSum(state) - rootSum_), -kMaxNonTerminalValue,
                    kMaxNonTerminalValue);
}

}  // namespace turf
