// The `custom` (material) and `advanced` (positional) evaluators: linear in the feature change since the
// root.
#pragma once

#include <array>
#include <cstddef>

#include "arena/agents/evaluators/evaluator.hpp"

namespace turf {

// Each feature is seat kMe's value minus the opponent's.
enum class Feature {
  kTiles,
  kRobots,
  kMatter,
  kIncome,
  // The remaining features are positional.

  kReachedFirst,
  kPredictedTileMargin,  // in tiles, from the material lead and the current boundary
  kMaterialLead,         // 0 once the seats are disconnected
  kSafeBoundary,
  kThreatenedBoundary,
  kOpponentDistance,
  kContact,
  kSiteDistance,
  kCount
};
using FeatureVector = std::array<float, static_cast<size_t>(Feature::kCount)>;

class LinearEvaluator : public Evaluator {
 public:
  enum class Kind { kMaterial, kPositional };
  static constexpr float kMaxNonTerminalValue = 0.5F;
  static constexpr float kValuePerTile = 0.005F;

  explicit LinearEvaluator(Kind kind) : kind_(kind) {}

  void setRoot(const State& root) override { rootSum_ = computeWeightedSum(root); }
  float evaluate(const State& state) const override;
  // With Kind::kMaterial, the positional features are 0.
  FeatureVector extractFeatures(const State& state) const;

 private:
  float computeWeightedSum(const State& state) const;

  Kind kind_;
  float rootSum_ = 0;
};

}  // namespace turf
