// Candidate generation for the search: full or local samples from the policy, and planner actions.
#pragma once

#include "bot/search/search_context.hpp"

namespace turf {

struct CandidateAction {
  Orders orders;
  float negativeLogProbability;  // under the policy at temperature 1
};

// Returns `parentOrders` with the sub-actions inside `neighborhood` resampled. Separate fronts are nearly
// independent, so a small neighborhood can improve one while preserving the others.
CandidateAction resampleActionLocally(const EvaluatedObservation& seatView, Orders parentOrders,
                                      const Bitboard& neighborhood, float temperature, Random& random);

inline CandidateAction sampleAction(const EvaluatedObservation& seatView, float temperature, Random& random) {
  return resampleActionLocally(seatView, {}, seatView.observation.activeArea, temperature, random);
}

// Returns the planner's action, with each weight perturbed by up to `plannerNoise` times its range.
CandidateAction samplePlannerAction(const EvaluatedObservation& seatView, float plannerNoise, Random& random);

// Returns the tiles within `radius` steps of a uniformly sampled own stack or purchase in `orders`.
Bitboard sampleNeighborhood(const EvaluatedObservation& seatView, const Orders& orders, int radius,
                            Random& random);

}  // namespace turf
