// Generates one training episode.
#pragma once

#include <vector>

#include "arena/train/hyperparameters.hpp"
#include "arena/train/sample.hpp"
#include "bot/agent.hpp"
#include "bot/network/network.hpp"

namespace turf {

struct Episode {
  std::vector<TrainingSample> samples;
  int turnCount = 0;
};

// `network` plays seat 0, and also seat 1 if `opponent` is null. The episode ends when no active area
// remains, since the fill algorithm outperforms a network in isolated regions.
Episode playEpisode(const State& startState, const Network& network, Agent* opponent,
                    const TrainingConfig& config, bool isDistilling, Random& random);

}  // namespace turf
