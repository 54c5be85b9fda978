// Disables groups of input features, to measure what the network gains from them.
#pragma once

#include <utility>
#include <vector>

#include "arena/train/hyperparameters.hpp"
#include "arena/train/model.hpp"

namespace turf {

// Returns the begin and end, in Model's parameters, of each range of weights that config.featureMask selects.
std::vector<std::pair<size_t, size_t>> listMaskedWeights(const TrainingConfig& config);
// Zeroes those weights.
void maskInputFeatures(Model& model, const TrainingConfig& config);

}  // namespace turf
