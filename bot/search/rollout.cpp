#include "bot/search/rollout.hpp"

#include "bot/network/value_estimate.hpp"
#include "engine/resolver.hpp"

namespace turf {
namespace {

// Returns nullptr if the view of `seat` is not memoized and the budget is exhausted.
const SearchNode* evaluateNode(const SearchContext& context, const State& state, int seat,
                               float temperature) {
  const State view = state.toPerspective(seat);
  const uint64_t stateHash = hashState(view);
  if (context.transpositions.contains(stateHash)) return &context.transpositions[stateHash];
  if (context.budget.isExhausted()) return nullptr;
  context.budget.addNodes();

  const EvaluatedObservation seatView(view, context.network, context.clusters[seat]);
  SearchNode& node = context.transpositions[stateHash];
  node.utility = ValueEstimate(seatView.observation, seatView.outputs).getUtility();
  node.isDecided = seatView.observation.getTileCount() == 0;
  if (!node.isDecided) {
    // Common random numbers: all rollouts use the same seed, to reduce the variance of their differences.
    Random commonRandom(view.turn);
    // Not sampleAction, which also computes the action's probability.
    const Orders orders = seatView.decodeAction(
        commonRandom, [&](const SubActionList& /*subActions*/, const Probabilities& logits) {
          return sampleCategorical(computeSoftmax(logits, temperature), commonRandom);
        });
    node.rolloutOrders.assign(orders.begin(), orders.end());
  }
  return &node;
}

Orders getRolloutOrders(const SearchNode& node) {
  Orders orders;
  for (const Order& order : node.rolloutOrders) orders.push(order);
  return orders;
}

}  // namespace

std::optional<float> evaluateByRollout(const SearchContext& context, const Orders& ownOrders,
                                       const Orders& opponentOrders, int depth,
                                       const SearchParameters& parameters) {
  State state = context.seatViews[kMe]->observation.state;
  resolveAndApplyOrders(state, ownOrders, opponentOrders);
  float weightedSum = 0;
  float totalWeight = 0;
  float weight = 1;
  for (int turn = 0; turn <= depth; ++turn) {
    const SearchNode* const ownNode = evaluateNode(context, state, kMe, parameters.rolloutTemperature);
    if (ownNode == nullptr) return {};
    float utility = ownNode->utility;
    if (turn < depth && !ownNode->isDecided) {
      const SearchNode* const opponentNode =
          evaluateNode(context, state, kOpponent, parameters.rolloutTemperature);
      if (opponentNode == nullptr) return {};
      utility = (utility - opponentNode->utility) / 2;
      resolveAndApplyOrders(state, getRolloutOrders(*ownNode), getRolloutOrders(*opponentNode));
    }
    weightedSum += weight * utility;
    totalWeight += weight;
    weight *= parameters.rolloutWeightRatio;
  }
  return weightedSum / totalWeight;
}

}  // namespace turf
