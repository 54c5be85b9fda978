#include "bot/search/candidates.hpp"

#include <cmath>

#include "bot/planner/planner.hpp"

namespace turf {
namespace {

constexpr int kNoMatch = -1;

// Returns the index of a sub-action that matches one of `parentOrders` outside `neighborhood`, and decrements
// that order's amount. Otherwise returns the index of a stay outside `neighborhood`, or kNoMatch.
int consumeParentSubAction(const SubActionList& subActions, Orders& parentOrders,
                           const Bitboard& neighborhood) {
  for (Order& order : parentOrders) {
    if (order.amount == 0 || neighborhood.contains(order.from)) continue;
    if ((order.action == Action::kMove) != (subActions[0].action == Action::kMove)) continue;
    for (const SubAction& subAction : subActions) {
      if (subAction.action != order.action || subAction.from != order.from || subAction.to != order.to)
        continue;
      --order.amount;
      return static_cast<int>(&subAction - subActions.begin());
    }
  }
  const SubAction& lastSubAction = subActions[subActions.size() - 1];
  return lastSubAction.action == Action::kMove && lastSubAction.from == lastSubAction.to &&
                 !neighborhood.contains(lastSubAction.from)
             ? subActions.size() - 1
             : kNoMatch;
}

}  // namespace

CandidateAction resampleActionLocally(const EvaluatedObservation& seatView, Orders parentOrders,
                                      const Bitboard& neighborhood, float temperature, Random& random) {
  float negativeLogProbability = 0;
  const auto selectIndex = [&](const SubActionList& subActions, const Probabilities& logits) {
    int index = consumeParentSubAction(subActions, parentOrders, neighborhood);
    if (index == kNoMatch) index = sampleCategorical(computeSoftmax(logits, temperature), random);
    negativeLogProbability -= std::log(computeSoftmax(logits, 1)[index]);
    return index;
  };
  // A braced list is evaluated from left to right, so the sum is complete when it is read.
  return {seatView.decodeAction(random, selectIndex), negativeLogProbability};
}

CandidateAction samplePlannerAction(const EvaluatedObservation& seatView, float plannerNoise,
                                    Random& random) {
  PlannerParameters planner;
  perturbWeights(planner, plannerNoise, random);
  // Used where the planner's order is not a legal sub-action of the decoder.
  constexpr float kFallbackTemperature = 0.4F;
  return resampleActionLocally(seatView, planTurn(seatView.observation.state, planner, random), {},
                               kFallbackTemperature, random);
}

Bitboard sampleNeighborhood(const EvaluatedObservation& seatView, const Orders& orders, int radius,
                            Random& random) {
  Bitboard centerCells = seatView.observation.state.getStackTiles(kMe);
  for (const Order& order : orders) centerCells.set(order.from);
  Bitboard neighborhood;
  int siteCount = 0;
  for (Cell cell : centerCells& seatView.observation.activeArea) {
    if (random.nextInt(++siteCount) == 0) neighborhood = Bitboard::fromCell(cell);
  }
  for (int step = 0; step < radius; ++step) neighborhood = neighborhood.dilate();
  return neighborhood;
}

}  // namespace turf
