// The kernels of one optimizer step, other than the network's: the device's version of arena/train/loss.cpp.
#pragma once

#include "arena/train/gpu/observation.hpp"
#include "arena/train/gpu/rollout.hpp"
#include "arena/train/soap_operations.hpp"

namespace turf::gpu {

// As in LossMetrics.
struct PolicyTotals {
  float decisionCount;
  float entropy;
  float klDivergence;
};

// `weight` multiplies the loss. If `totals` is not null, it receives the action's statistics.
TURF_DEVICE void addPolicyGradient(ActionDecoder& decoder, const ActionRecord& action,
                                   const LossWeights& lossWeights, float weight, float* gradients,
                                   PolicyTotals* totals) {
  // Keeps one stale decision within the range of the 16-bit backward pass.
  constexpr float kMaxLogRatio = 1.4F;
  // Most options are nearly impossible, and would only cost atomic additions.
  constexpr float kMinLogitGradient = 1e-6F;
  PolicyTotals sums{};
  decoder.decodeAction(action.seed, {0, 0, 1}, [&](int decision) {
    if (decision >= action.decisionCount) return kNoOption;
    const int chosen = action.options[decision];
    const float entropy = -reduceSum(decoder.getOptionCount(), [&](int option) {
      return computeFastExp(decoder.getLogProbability(option)) * decoder.getLogProbability(option);
    });
    const float logRatio = fminf(
        kMaxLogRatio, decoder.getLogProbability(chosen) - computeFastLog(action.probabilities[decision]));
    const float ratio = computeFastExp(logRatio);
    const DecisionGradient decisionGradient(lossWeights, action.advantages[decision], ratio, entropy);
    forEachIndex(decoder.getOptionCount(), [&](int option) {
      const float logProbability = decoder.getLogProbability(option);
      const float gradient =
          decisionGradient.getLogitGradient(computeFastExp(logProbability), logProbability, option == chosen);
      if (fabsf(gradient) < kMinLogitGradient) return;
      decoder.forEachLogitTerm(option, [&](int output, float derivative, bool /*isSummand*/) {
        if (derivative != 0) addAtomic(gradients[output], weight * gradient * derivative);
      });
    });
    sums = {sums.decisionCount + 1, sums.entropy + entropy, sums.klDivergence + ratio - 1 - logRatio};
    return chosen;
  });
  if (totals == nullptr) return;
  runOnce([&] {
    addAtomic(totals->decisionCount, weight * sums.decisionCount);
    addAtomic(totals->entropy, weight * sums.entropy);
    addAtomic(totals->klDivergence, weight * sums.klDivergence);
  });
}

// `target` is for seat 0, and `sign` is -1 for seat 1.
TURF_DEVICE void setValueGradient(const Batch& batch, int index, const ValueVector& target, float sign,
                                  float weight, float* gradients) {
  const ObservationHeader& header = batch.headers[index];
  const Tile* tiles = batch.getTiles(index);
  const ValueHead head(batch, index);
  const auto getTarget = [&](int tile) { return sign * target.values[tiles[tile].cell]; };
  const float marginTarget =
      static_cast<float>(header.decidedMargin) + reduceSum(header.tileCount, getTarget);
  const ValueGradient gradient = {weight,
                                  header.tileCount,
                                  head.getMargin(),
                                  head.getSlope(),
                                  head.getMargin() - marginTarget,
                                  head.getOutcome() - sign * target.getOutcome()};
  forEachIndex(header.tileCount, [&](int tile) {
    gradient.writeTileGradients(head.getOwnership(tile), getTarget(tile), gradients + tile * kOutputCount);
  });
}

struct BatchArguments {
  Rollout rollout;
  Batch batch;
  const WeightedSample* samples;  // one for each observation of the batch
};

// An item is a sample of the batch.
struct ObserveSamples : BatchArguments {
  using Scratch = ObservationScratch;
  TURF_DEVICE void runItem(int item, Scratch& scratch) const {
    const int sample = samples[item].index;
    observePosition(rollout.turns[sample / kSeatCount].position,
                    {sample % kSeatCount, item, kMainQueue, true, nullptr}, batch, scratch);
  }
};

// An item is a sample and either one of its actions or, after those, its value.
struct ComputeOutputGradients : BatchArguments {
  // Keeps small gradients within the range of the 16-bit backward pass.
  static constexpr float kLossScale = 4;

  using Scratch = DecoderScratch;
  TURF_DEVICE void runItem(int item, Scratch& scratch) const {
    const int index = item / (rollout.actionCount + 1);
    const int actionIndex = item % (rollout.actionCount + 1);
    const int sample = samples[index].index;
    const int seat = sample % kSeatCount;
    const float weight = kLossScale * samples[index].weight;
    const TurnRecord& turn = rollout.turns[sample / kSeatCount];
    float* const gradients = outputGradients + batch.getOutputOffset(index);
    if (actionIndex < rollout.actionCount) {
      ActionDecoder decoder(batch, index, turn.matterBudgets[seat], scratch);
      addPolicyGradient(decoder, rollout.getActions(sample)[actionIndex], lossWeights,
                        weight / static_cast<float>(rollout.actionCount), gradients,
                        actionIndex == 0 ? totals : nullptr);
    } else if (rollout.hasValueTarget(turn)) {
      setValueGradient(batch, index, turn.target, static_cast<float>(1 - 2 * seat),
                       weight * lossWeights.value, gradients);
    }
  }

  LossWeights lossWeights;
  float* outputGradients;  // zero on entry
  PolicyTotals* totals;
};

// The kernels below divide an array into items of this many elements.
constexpr int kElementsPerItem = 2 * kWarpSize;

constexpr int countItems(int elementCount) {
  return (elementCount + kElementsPerItem - 1) / kElementsPerItem;
}

struct GradientArguments {
  TURF_DEVICE int getItemSize(int item) const {
    return min(int{kElementsPerItem}, parameterCount - item * kElementsPerItem);
  }

  float* gradient;
  int parameterCount;
  float* squaredNorm;  // zero before NormalizeGradient
};

// Multiplies the gradient by `scale`, zeroes elements that overflowed, and sums the squares.
struct NormalizeGradient : GradientArguments {
  using Scratch = NoScratch;
  TURF_DEVICE void runItem(int item, Scratch& /*scratch*/) const {
    const float sum = reduceSum(getItemSize(item), [&](int index) {
      float& value = gradient[item * kElementsPerItem + index];
      value = fabsf(value) < HUGE_VALF ? scale * value : 0;
      return value * value;
    });
    runOnce([&] { addAtomic(*squaredNorm, sum); });
  }

  float scale;
};

struct ClipGradient : GradientArguments {
  using Scratch = NoScratch;
  TURF_DEVICE void runItem(int item, Scratch& /*scratch*/) const {
    const float norm = sqrtf(*squaredNorm);
    if (norm <= maxNorm) return;
    forEachIndex(getItemSize(item),
                 [&](int index) { gradient[item * kElementsPerItem + index] *= maxNorm / norm; });
  }

  float maxNorm;
};

// An item is a part of one matrix.
struct UpdateElements {
  using Scratch = NoScratch;
  TURF_DEVICE void runItem(int item, Scratch& /*scratch*/) const {
    const int first = item / update.matrixCount * kElementsPerItem;
    forEachIndex(min(int{kElementsPerItem}, update.getElementCount() - first),
                 [&](int index) { update.updateElement(item % update.matrixCount, first + index); });
  }

  ElementUpdate update;
};

}  // namespace turf::gpu
