// Computes the value targets and the per-decision advantages of a training game.
//
// Each turn, several action pairs are sampled, applied and evaluated by the network, and the first is played.
// A pair's value minus the mean is the advantage of both seats' decisions, without variance from later turns.
// That of the played pair is also a control variate for the value targets. All estimates are for seat 0.
#pragma once

#include <vector>

#include "arena/train/hyperparameters.hpp"
#include "arena/train/sample.hpp"
#include "bot/network/value_estimate.hpp"

namespace turf {

// As sumLocalAdvantage.
float computeLocalAdvantage(Cell cell, const ValueEstimate& before, const ValueEstimate& after);

// total += weight * estimate, for ownership, margin and expectedOutcome.
void addWeightedEstimate(ValueEstimate& total, const ValueEstimate& estimate, float weight);
void scaleEstimate(ValueEstimate& valueEstimate, float factor);

struct TrainingTurn {
  std::vector<TrainingSample> samples;  // one per learning seat; none in a searched turn
  ValueEstimate valueEstimate;          // before the turn
  ValueEstimate controlVariate;
};

// Sets the advantages and the controlVariate of `turn`. `successorEstimates` has one entry per action pair.
void computeAdvantages(TrainingTurn& turn, const std::vector<ValueEstimate>& successorEstimates,
                       const TrainingConfig& config);

// Sets the TD(lambda) value targets, and adds a return-based term to the advantages of the played actions.
void computeLambdaReturns(std::vector<TrainingTurn>& turns, const ValueEstimate& finalEstimate,
                          const TrainingConfig& config);

// For distillation: sets the value targets to the turns' own estimates.
void copyEstimatesToTargets(std::vector<TrainingTurn>& turns);

}  // namespace turf
