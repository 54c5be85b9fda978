#include "arena/train/advantages.hpp"

#include <cmath>

#include "arena/train/formulas.hpp"

namespace turf {
namespace {

float getSeatSign(size_t seat) { return seat == kMe ? 1 : -1; }

void accumulateAdvantages(TrainingTurn& turn, size_t actionIndex, const ValueEstimate& before,
                          const ValueEstimate& after, float weight, const TrainingConfig& config) {
  const float globalAdvantage = after.getUtility() - before.getUtility();
  for (size_t seat = 0; seat < turn.samples.size(); ++seat) {
    for (Decision& decision : turn.samples[seat].actions[actionIndex].decisions) {
      // A purchase costs matter, whose effect is global.
      const float localAdvantage =
          decision.isPurchase ? globalAdvantage : computeLocalAdvantage(decision.cell, before, after);
      decision.advantage +=
          getSeatSign(seat) * weight *
          (globalAdvantage + config.localAdvantageWeight * (localAdvantage - globalAdvantage));
    }
  }
}

void setValueTargets(TrainingSample& sample, const ValueEstimate& predicted, const ValueEstimate& target,
                     float sign) {
  sample.outcomeTarget = sign * target.expectedOutcome;
  sample.absoluteValueError = std::abs(target.getUtility() - predicted.getUtility());
  sample.ownershipTargets.reserve(sample.observation.cells.size());
  for (const Cell cell : sample.observation.cells)
    sample.ownershipTargets.push_back(sign * target.ownership[cell]);
}

}  // namespace

float computeLocalAdvantage(Cell cell, const ValueEstimate& before, const ValueEstimate& after) {
  return sumLocalAdvantage(toPoint(cell), before.expectedOutcome, [&](int x, int y) {
    return after.ownership[toCell(x, y)] - before.ownership[toCell(x, y)];
  });
}

void addWeightedEstimate(ValueEstimate& total, const ValueEstimate& estimate, float weight) {
  for (Cell cell = 0; cell < kCellCount; ++cell) total.ownership[cell] += weight * estimate.ownership[cell];
  total.margin += weight * estimate.margin;
  total.expectedOutcome += weight * estimate.expectedOutcome;
}

void scaleEstimate(ValueEstimate& valueEstimate, float factor) {
  addWeightedEstimate(valueEstimate, valueEstimate, factor - 1);
}

void computeAdvantages(TrainingTurn& turn, const std::vector<ValueEstimate>& successorEstimates,
                       const TrainingConfig& config) {
  ValueEstimate mean = successorEstimates[0];
  for (size_t actionIndex = 1; actionIndex < successorEstimates.size(); ++actionIndex)
    addWeightedEstimate(mean, successorEstimates[actionIndex], 1);
  scaleEstimate(mean, 1 / static_cast<float>(successorEstimates.size()));
  for (size_t actionIndex = 0; actionIndex < successorEstimates.size(); ++actionIndex)
    accumulateAdvantages(turn, actionIndex, mean, successorEstimates[actionIndex], 1, config);
  turn.controlVariate = successorEstimates[0];
  addWeightedEstimate(turn.controlVariate, mean, -1);
}

void computeLambdaReturns(std::vector<TrainingTurn>& turns, const ValueEstimate& finalEstimate,
                          const TrainingConfig& config) {
  // The TD(lambda) return, accumulated backward from the last turn.
  ValueEstimate target = finalEstimate;
  const ValueEstimate* nextEstimate = &finalEstimate;
  for (auto turn = turns.rbegin(); turn != turns.rend(); nextEstimate = &turn++->valueEstimate) {
    // A searched turn is off-policy, so the return does not pass through it.
    if (turn->samples.empty()) {
      target = turn->valueEstimate;
      continue;
    }
    accumulateAdvantages(*turn, 0, *nextEstimate, target, config.returnAdvantageWeight, config);
    addWeightedEstimate(target, turn->controlVariate, -1);
    for (size_t seat = 0; seat < turn->samples.size(); ++seat)
      setValueTargets(turn->samples[seat], turn->valueEstimate, target, getSeatSign(seat));
    scaleEstimate(target, config.tdLambda);
    addWeightedEstimate(target, turn->valueEstimate, 1 - config.tdLambda);
  }
}

void copyEstimatesToTargets(std::vector<TrainingTurn>& turns) {
  for (TrainingTurn& turn : turns) {
    for (size_t seat = 0; seat < turn.samples.size(); ++seat)
      setValueTargets(turn.samples[seat], turn.valueEstimate, turn.valueEstimate, getSeatSign(seat));
  }
}

}  // namespace turf
