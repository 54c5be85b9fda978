// Quantizes a model's weights to the integers that the bot plays with.
#pragma once

#include <cstdint>

#include "arena/train/model.hpp"
#include "arena/train/optimizer.hpp"

namespace turf {

constexpr int kDefaultMaxLevel = INT8_MAX;

// GPTQ on both sides: a layer's inputs are correlated, and so are its outputs' gradients, so the weights not
// yet rounded compensate for each rounding error. `optimizerState` has the covariances; without them, each
// weight is rounded to the nearest level. Levels range from -maxLevel to maxLevel.
WeightBytes quantize(const Model& model, const OptimizerState& optimizerState = {},
                     int maxLevel = kDefaultMaxLevel);

}  // namespace turf
