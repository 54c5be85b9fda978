// Fits a network into the characters that the bot's code leaves in the bundle.
#pragma once

#include "arena/bundle/sources.hpp"
#include "bot/network/network.hpp"

namespace turf {

// Characters that requantization leaves unused, for later changes to the code.
constexpr int kSpareCharacterCount = 2000;

// Enough for the covariances of a network of the submitted size.
constexpr int kCalibrationSampleCount = 16000;

// Returns `weights` if the bundle of `sources` with them is within `limit`, or if no precision would be.
// Otherwise requantizes them to the highest precision that ByteLayer accepts and that leaves
// kSpareCharacterCount, and logs that.
WeightBytes fitWeights(const WeightBytes& weights, Sources sources, int limit,
                       int calibrationSampleCount = kCalibrationSampleCount);

}  // namespace turf
