// The formulas of self-play and of the loss that both back ends use. They are constexpr, so that GPU kernels
// can call them.
#pragma once

#include <algorithm>

#include "bot/network/layout.hpp"
#include "bot/network/value_estimate.hpp"

namespace turf {

// Decided positions have little training signal. While abs(expectedOutcome) exceeds the threshold, each turn
// may end the game, and the return bootstraps from the value estimate.
template <class Generator>
constexpr bool shouldTruncateGame(float expectedOutcome, Generator& random) {
  constexpr float kDecidedThreshold = 0.97F;
  constexpr float kTruncationProbability = 0.15F;
  return std::max(expectedOutcome, -expectedOutcome) > kDecidedThreshold &&
         random.nextFloat() < kTruncationProbability;
}

// Extends up to a few turns past first contact, which is later on a larger map.
template <class Generator>
constexpr int sampleOpeningTurnCount(int mapHeight, Generator& random) {
  constexpr int kMinTurnCount = 3;
  return kMinTurnCount + random.nextInt(mapHeight);
}

// Returns 0 with probability 0.5. The range is wide because a trained policy has large logit gaps.
template <class Generator>
constexpr float sampleOpeningLogitOffset(Generator& random) {
  constexpr float kMaxOffset = 20;
  return random.nextInt(2) == 0 ? 0 : kMaxOffset * (2 * random.nextFloat() - 1);
}

// Of a searched turn's candidates. The range is that of the bot's search.
template <class Generator>
constexpr float sampleSearchTemperature(Generator& random) {
  constexpr float kMaxTemperature = 4;
  return 1 + (kMaxTemperature - 1) * random.nextFloat();
}

// Returns the utility change on the tiles around `center`, given getOwnershipGain(x, y). A turn has about 20
// decisions, so the global change is a noisy signal for any one, while the others have little effect here.
template <class Function>
constexpr float sumLocalAdvantage(Point center, float expectedOutcome, Function getOwnershipGain) {
  constexpr int kMaxDistance = 5;
  constexpr float kWeightPerStep = 0.25F;  // from the outside, up to 1
  // Approximate derivative of expectedOutcome with respect to the tile margin in an even position.
  constexpr float kOutcomePerTile = 0.1F;
  float ownershipGain = 0;
  for (int y = std::max(0, center.y - kMaxDistance); y <= std::min(kMaxHeight - 1, center.y + kMaxDistance);
       ++y) {
    const int radius = kMaxDistance - std::max(y - center.y, center.y - y);
    for (int x = std::max(0, center.x - radius); x <= std::min(kMaxWidth - 1, center.x + radius); ++x) {
      const int stepCount = radius + 1 - std::max(x - center.x, center.x - x);
      ownershipGain += std::min(1.F, kWeightPerStep * static_cast<float>(stepCount)) * getOwnershipGain(x, y);
    }
  }
  return ownershipGain * (kMarginUtilityWeight + kOutcomePerTile * (1 - expectedOutcome * expectedOutcome));
}

struct LossWeights {
  float advantage;  // normalizes the advantages to a root mean square of 1
  float entropy;
  float value;
  float imitation = 0;  // of the log-likelihood of the sampled decisions
};

constexpr float computeClippedObjective(float advantage, float ratio) {
  constexpr float kClipRange = 0.25F;
  return advantage * (advantage > 0 ? std::min(ratio, 1 + kClipRange) : std::max(ratio, 1 - kClipRange));
}

// The derivative of one decision's loss with respect to the logits of its options.
class DecisionGradient {
 public:
  // `ratio` is the chosen option's probability over that at sampling time.
  constexpr DecisionGradient(const LossWeights& weights, float advantage, float ratio, float entropy)
      : likelihoodWeight_(weights.imitation), entropyWeight_(weights.entropy), entropy_(entropy) {
    const float objective = weights.advantage * advantage * ratio;
    if (computeClippedObjective(weights.advantage * advantage, ratio) == objective)
      likelihoodWeight_ += objective;
  }

  constexpr float getLogitGradient(float probability, float logProbability, bool isChosen) const {
    return likelihoodWeight_ * (probability - (isChosen ? 1.F : 0.F)) +
           entropyWeight_ * probability * (entropy_ + logProbability);
  }

 private:
  float likelihoodWeight_;
  float entropyWeight_;
  float entropy_;
};

// Relative to the per-tile ownership loss. It penalizes correlated errors, which add up in the search.
constexpr float kMarginLossWeight = 0.02F;
constexpr float kOutcomeLossWeight = 4;

// The derivative of the value loss with respect to a tile's value outputs. Errors are prediction minus
// target.
struct ValueGradient {
  constexpr void writeTileGradients(float ownership, float ownershipTarget, float* gradients) const {
    const float logitGradient = kOutcomeLossWeight * outcomeError;
    const float marginGradient = kMarginLossWeight * marginError + logitGradient * slope / kMarginScale;
    gradients[kOwnership] =
        weight * (ownership - ownershipTarget + marginGradient * (1 - ownership * ownership));
    gradients[kWinBias] = weight * logitGradient / static_cast<float>(tileCount);
    gradients[kWinSlope] = gradients[kWinBias] * margin / kMarginScale;
  }

  float weight;
  int tileCount;
  float margin;
  float slope;
  float marginError;
  float outcomeError;
};

// What importance sampling needs to know of a sample.
struct SampleError {
  constexpr void addDecision(float advantage, float probability) {
    ++decisionCount;
    squaredAdvantage += advantage * advantage;
    squaredPolicyGradient += advantage * (1 - probability) * advantage * (1 - probability);
  }

  float decisionCount;
  float squaredAdvantage;
  float squaredPolicyGradient;
  float valueError;
};

struct WeightedSample {
  int index;
  float weight;  // 1 / selection probability
};

}  // namespace turf
