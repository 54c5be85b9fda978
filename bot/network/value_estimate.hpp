// The value head's prediction of the final position, from the perspective of seat kMe.
#pragma once

#include <vector>

#include "bot/network/observation.hpp"

namespace turf {

// The tile margin that adds 1 to the win logit when slope is 1.
constexpr float kMarginScale = 8;
// Utility of one tile of final margin, relative to a win. It ranks actions once the outcome is decided.
constexpr float kMarginUtilityWeight = 0.015F;

struct ValueEstimate {
  // `outputs` is the network's result for `observation`. It is not read if there are no active tiles.
  ValueEstimate(const Observation& observation, const std::vector<float>& outputs);

  // The objective that the search maximizes.
  float getUtility() const { return expectedOutcome + kMarginUtilityWeight * margin; }

  CellArray<float> ownership{};  // expected final owner: 1 kMe, -1 kOpponent, 0 none
  float margin = 0;              // sum of ownership
  float slope = 1;
  float logit = 0;
  float expectedOutcome = 0;  // from -1 (certain loss) to 1 (certain win)
};

}  // namespace turf
