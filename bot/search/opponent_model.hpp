// Opponent model: a mixture of the network's policy and rule-based planners, weighted by recent accuracy.
#pragma once

#include "bot/search/mixed_strategy.hpp"
#include "bot/search/parameters.hpp"

namespace turf {

class OpponentModel {
 public:
  // Updates the mixture from one turn. `previousView` is the opponent's view before the turn, `ownOrders` are
  // the orders of kMe, and `nextState` is the resulting position from the perspective of kMe.
  void observeTurn(const EvaluatedObservation& previousView, const Orders& ownOrders, const State& nextState,
                   const SearchParameters& parameters, Random& random);

  // The fraction of samples that come from the planner. Initially maxPlannerFraction / 2.
  float getPlannerFraction(const SearchParameters& parameters) const;

 private:
  float plannerAccuracyGap_ = 0;  // EMA of policy error minus planner error, in tiles per turn
};

// Returns a strategy of total weight 1 for the seat of `seatView`, with about `plannerFraction` of it from
// planners. Once `budget` is exhausted it samples no more than one action.
MixedStrategy sampleStrategy(const EvaluatedObservation& seatView, float plannerFraction,
                             const SearchParameters& parameters, const SearchBudget& budget, Random& random);

}  // namespace turf
