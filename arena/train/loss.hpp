// The training loss of one sample, and its gradient.
#pragma once

#include <vector>

#include "arena/train/formulas.hpp"
#include "arena/train/sample.hpp"

namespace turf {

struct LossMetrics {
  double loss = 0;
  double decisionCount = 0;
  double entropy = 0;
  double klDivergence = 0;  // between the behavior policy and the current policy

  LossMetrics& operator+=(const LossMetrics& other);
  LossMetrics operator*(double weight) const {
    return {loss * weight, decisionCount * weight, entropy * weight, klDivergence * weight};
  }
};

// The loss is PPO's clipped surrogate or the negative log-likelihood of each decision, minus an entropy
// bonus, plus the value loss. Sets `gradients` to its derivative with respect to each of `outputs`.
LossMetrics computeLoss(const TrainingSample& sample, const std::vector<float>& outputs,
                        const LossWeights& weights, std::vector<float>& gradients);

}  // namespace turf
