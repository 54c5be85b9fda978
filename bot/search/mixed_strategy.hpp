// A distribution over one seat's actions.
#pragma once

#include <vector>

#include "bot/search/candidates.hpp"

namespace turf {

struct WeightedAction : CandidateAction {
  float weight;  // proportional to the probability
};

// Distinct actions in descending order of weight, and then of probability under the policy.
using MixedStrategy = std::vector<WeightedAction>;

// Adds `weight` to that of `action`, which is inserted if `strategy` lacks it.
void addWeightedAction(MixedStrategy& strategy, const CandidateAction& action, float weight);

}  // namespace turf
