// The network's input features for each tile. Any change requires a new kWeightsVersion.
#pragma once

#include <cstdint>
#include <vector>

#include "bot/network/observation.hpp"

namespace turf {

// Offset of each feature group in a tile's feature vector. All groups but the first derive from the planner's
// position analysis.
constexpr int kBoardFeatureOffset = 0;
constexpr int kTargetingFeatureOffset = 32;
constexpr int kDefenseFeatureOffset = 48;
constexpr int kEconomyFeatureOffset = 54;
constexpr int kSiegeFeatureOffset = 64;

// Returns kFeatureCount fixed-point values for each of the observation's tiles.
std::vector<int16_t> extractFeatures(const Observation& observation);

}  // namespace turf
