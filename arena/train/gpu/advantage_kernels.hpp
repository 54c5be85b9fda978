// The device's version of arena/train/advantages.cpp.
#pragma once

#include "arena/train/gpu/self_play_kernels.hpp"

namespace turf::gpu {

// Adds weight * (after - before) to the advantage of each decision.
TURF_DEVICE void accumulateAdvantages(ActionRecord& action, const ValueVector& before,
                                      const ValueVector& after, float weight, float localWeight) {
  const float globalAdvantage = after.getUtility() - before.getUtility();
  forEachIndex(action.decisionCount, [&](int decision) {
    float localAdvantage = globalAdvantage;
    if (decision < action.moveCount && localWeight > 0) {
      localAdvantage = sumLocalAdvantage(
          toDevicePoint(action.cells[decision]), before.getOutcome(),
          [&](int x, int y) { return after.values[toDeviceCell(x, y)] - before.values[toDeviceCell(x, y)]; });
    }
    action.advantages[decision] +=
        weight * (globalAdvantage + localWeight * (localAdvantage - globalAdvantage));
  });
}

// An item is a game, a seat and an action pair. It runs after FinishTurns.
struct ComputeAdvantages : StepArguments {
  using Scratch = NoScratch;
  TURF_DEVICE void runItem(int item, Scratch& /*scratch*/) const {
    const int actionIndex = item % rollout.actionCount;
    const int seat = item / rollout.actionCount % kSeatCount;
    const int game = item / rollout.actionCount / kSeatCount;
    const TurnRecord& turn = rollout.getTurn(step, game);
    if (!turn.isLearning(seat)) return;
    const Successor* successors = rollout.getSuccessors(game);
    accumulateAdvantages(rollout.getActions(rollout.getSampleIndex(step, game, seat))[actionIndex],
                         turn.meanValue, successors[successors[actionIndex].originalIndex].value,
                         static_cast<float>(1 - 2 * seat), rollout.settings.localAdvantageWeight);
  }
};

// An item is a game. It runs at the end of a round, backward over the turns.
struct ComputeReturns : StepArguments {
  using Scratch = ValueVector;
  TURF_DEVICE void runItem(int game, ValueVector& lambdaReturn) const {
    const RolloutSettings& settings = rollout.settings;
    copyObject(lambdaReturn, rollout.getTurn(kRolloutTurnCount, game).value);
    for (int turnIndex = kRolloutTurnCount - 1; turnIndex >= 0; --turnIndex) {
      TurnRecord& turn = rollout.getTurn(turnIndex, game);
      const ValueVector& nextValue =
          turn.isLast ? turn.playedValue : rollout.getTurn(turnIndex + 1, game).value;
      if (turn.isLast) copyObject(lambdaReturn, nextValue);
      const bool hasReturn = turn.kind == TurnKind::kTrained && !settings.isDistilling;
      for (int seat = 0; seat < kSeatCount; ++seat) {
        if (!hasReturn || !turn.isLearning(seat)) continue;
        accumulateAdvantages(*rollout.getActions(rollout.getSampleIndex(turnIndex, game, seat)), nextValue,
                             lambdaReturn, static_cast<float>(1 - 2 * seat) * settings.returnAdvantageWeight,
                             settings.localAdvantageWeight);
      }
      forEachIndex(kGridSize, [&](int cell) {
        const float value = turn.value.values[cell];
        const float controlVariate = turn.playedValue.values[cell] - turn.meanValue.values[cell];
        const float target = hasReturn ? lambdaReturn.values[cell] - controlVariate : value;
        turn.target.values[cell] = target;
        lambdaReturn.values[cell] = value + settings.tdLambda * (target - value);
      });
    }
  }
};

// An item is a sample. It runs after ComputeReturns.
struct SummarizeSamples : StepArguments {
  using Scratch = NoScratch;
  TURF_DEVICE void runItem(int sample, Scratch& /*scratch*/) const {
    const TurnRecord& turn = rollout.turns[sample / kSeatCount];
    SampleSummary summary{};
    if (turn.isLearning(sample % kSeatCount)) {
      const ActionRecord* actions = rollout.getActions(sample);
      // Each lane sums its own decisions, and then the lanes' sums are added.
      SampleError laneError{};
      for (int index = 0; index < rollout.actionCount; ++index) {
        forEachIndex(actions[index].decisionCount, [&](int decision) {
          laneError.addDecision(actions[index].advantages[decision], actions[index].probabilities[decision]);
        });
      }
      const float valueError = turn.target.getUtility() - turn.value.getUtility();
      summary = {
          {sumOverLanes(laneError.decisionCount), sumOverLanes(laneError.squaredAdvantage),
           sumOverLanes(laneError.squaredPolicyGradient), rollout.hasValueTarget(turn) ? valueError : 0},
          turn.tileCount};
    }
    runOnce([&] { rollout.samples[sample] = summary; });
  }
};

}  // namespace turf::gpu
