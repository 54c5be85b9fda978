#include "arena/train/loss.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "bot/network/action_decoder.hpp"
#include "bot/network/value_estimate.hpp"

namespace turf {
namespace {

// Cross-entropy for a target in [-1, 1]. Its derivative is tanh(logit) - target.
float computeCrossEntropy(float logit, float tanhLogit, float target) {
  return std::abs(logit) - std::log(1 + std::abs(tanhLogit)) - target * logit;
}

double computeValueLoss(const TrainingSample& sample, const std::vector<float>& outputs, float weight,
                        std::vector<float>& gradients) {
  const Observation& observation = sample.observation;
  const ValueEstimate valueEstimate(observation, outputs);
  const float marginError =
      valueEstimate.margin - std::accumulate(sample.ownershipTargets.begin(), sample.ownershipTargets.end(),
                                             static_cast<float>(observation.getDecidedMargin()));
  double loss = kMarginLossWeight * marginError * marginError / 2 +
                kOutcomeLossWeight * computeCrossEntropy(valueEstimate.logit, valueEstimate.expectedOutcome,
                                                         sample.outcomeTarget);
  const ValueGradient gradient = {weight,
                                  observation.getTileCount(),
                                  valueEstimate.margin,
                                  valueEstimate.slope,
                                  marginError,
                                  valueEstimate.expectedOutcome - sample.outcomeTarget};
  for (int tile = 0; tile < observation.getTileCount(); ++tile) {
    const int outputOffset = tile * kOutputCount;
    const float predictedOwnership = valueEstimate.ownership[observation.cells[tile]];
    loss += computeCrossEntropy(outputs[outputOffset + kOwnership], predictedOwnership,
                                sample.ownershipTargets[tile]);
    gradient.writeTileGradients(predictedOwnership, sample.ownershipTargets[tile], &gradients[outputOffset]);
  }
  return weight * loss;
}

void backpropagateLogit(const ActionDecoder& decoder, const SubAction& subAction, float logitGradient,
                        const std::vector<float>& outputs, std::vector<float>& gradients) {
  decoder.forEachLogitTerm(subAction,
                           [&](int index, float weight) { gradients[index] += logitGradient * weight; });
  for (int i = 0; i < kKeySize && subAction.from != subAction.to; ++i) {
    const int queryIndex = decoder.getOutputOffset(subAction.from) + kQuery + i;
    const int keyIndex = decoder.getOutputOffset(subAction.to) + kKey + i;
    gradients[queryIndex] += logitGradient * outputs[keyIndex];
    gradients[keyIndex] += logitGradient * outputs[queryIndex];
  }
}

LossMetrics computePolicyLoss(const Observation& observation, const SampledAction& sampledAction,
                              const std::vector<float>& outputs, const LossWeights& weights,
                              std::vector<float>& gradients) {
  LossMetrics metrics;
  Random decoderRandom = sampledAction.decoderRandom;
  ActionDecoder decoder(observation, decoderRandom);
  for (const Decision& decision : sampledAction.decisions) {
    const SubActionList subActions = decoder.listLegalSubActions();
    const Probabilities probabilities = computeSoftmax(decoder.computeLogits(subActions, outputs), 1);
    Probabilities negativeLogProbabilities;
    float entropy = 0;
    for (const float probability : probabilities) {
      negativeLogProbabilities.push(-std::log(probability));
      entropy += probability * negativeLogProbabilities[negativeLogProbabilities.size() - 1];
    }
    const int chosen = decision.subActionIndex;
    const float ratio = probabilities[chosen] / decision.behaviorProbability;
    const DecisionGradient gradient(weights, decision.advantage, ratio, entropy);
    for (int i = 0; i < subActions.size(); ++i) {
      backpropagateLogit(
          decoder, subActions[i],
          gradient.getLogitGradient(probabilities[i], -negativeLogProbabilities[i], i == chosen), outputs,
          gradients);
    }
    const float loss = weights.imitation * negativeLogProbabilities[chosen] - weights.entropy * entropy -
                       computeClippedObjective(weights.advantage * decision.advantage, ratio);
    metrics += {loss, 1, entropy, ratio - 1 - std::log(ratio)};
    decoder.applySubAction(subActions[decision.subActionIndex]);
  }
  return metrics;
}

}  // namespace

LossMetrics& LossMetrics::operator+=(const LossMetrics& other) {
  loss += other.loss;
  decisionCount += other.decisionCount;
  entropy += other.entropy;
  klDivergence += other.klDivergence;
  return *this;
}

LossMetrics computeLoss(const TrainingSample& sample, const std::vector<float>& outputs,
                        const LossWeights& weights, std::vector<float>& gradients) {
  gradients.assign(outputs.size(), 0);
  LossMetrics metrics;
  if (sample.hasValueTarget) metrics.loss = computeValueLoss(sample, outputs, weights.value, gradients);

  const float actionWeight = 1 / static_cast<float>(sample.actions.size());
  const LossWeights perActionWeights = {actionWeight * weights.advantage, actionWeight * weights.entropy, 0,
                                        actionWeight * weights.imitation};
  for (const SampledAction& sampledAction : sample.actions)
    metrics += computePolicyLoss(sample.observation, sampledAction, outputs, perActionWeights, gradients);
  return metrics;
}

}  // namespace turf
