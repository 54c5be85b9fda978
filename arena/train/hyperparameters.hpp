// The hyperparameters of a training run, generated from hyperparameters.inc.
#pragma once

#include "bot/network/layout.hpp"

namespace turf {

struct TrainingConfig {
#define TURF_PARAMETER(type, identifier, name, defaultValue, minimum, maximum, description) \
  type identifier = defaultValue;
#include "arena/train/hyperparameters.inc"
#undef TURF_PARAMETER

  NetworkArchitecture getArchitecture() const { return {trunkChannels, hiddenChannels, blockCount}; }
};

#define TURF_PARAMETER_STRUCT TrainingConfig
#define TURF_PARAMETER_FILE "arena/train/hyperparameters.inc"
#include "arena/agents/parameter_reflection.inc"

}  // namespace turf
