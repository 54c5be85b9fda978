// Gathers the covariances that the quantizer needs, for a network that has no checkpoint.
#pragma once

#include "arena/train/model.hpp"
#include "arena/train/optimizer.hpp"

namespace turf {

// The optimizer's state after self-play with a learning rate of zero. Deterministic.
OptimizerState calibrateQuantizer(const Model& model, int minSampleCount);

}  // namespace turf
