// The inputs of one turn's search, from the perspectives of both seats.
#pragma once

#include <vector>

#include "bot/network/action_decoder.hpp"
#include "bot/network/network.hpp"
#include "bot/search/transposition_table.hpp"
#include "bot/search_budget.hpp"

namespace turf {

// One seat's observation and the network's outputs for it.
struct EvaluatedObservation {
  // An exact evaluation, which also keeps the embeddings that TileClusters needs.
  EvaluatedObservation(const State& view, const Network& network)
      : observation(view), outputs(network.evaluate(observation, {}, &embeddings)) {}
  EvaluatedObservation(const State& view, const Network& network, const TileClusters& clusters)
      : observation(view), outputs(network.evaluate(observation, clusters)) {}

  // Decodes one action autoregressively, and returns it with fillOrders. selectIndex(subActions, logits)
  // picks each sub-action.
  template <class Selector>
  Orders decodeAction(Random& random, Selector selectIndex) const {
    ActionDecoder decoder(observation, random);
    for (SubActionList subActions; !(subActions = decoder.listLegalSubActions()).empty();) {
      decoder.applySubAction(subActions[selectIndex(subActions, decoder.computeLogits(subActions, outputs))]);
    }
    Orders orders = fillOrders;
    appendSubActions(decoder.getSubActions(), orders);
    return orders;
  }

  Observation observation;
  Orders fillOrders = observation.planFillOrders();  // for the regions outside the active area
  std::vector<int16_t> embeddings;                   // declared before `outputs`, whose initializer fills it
  std::vector<float> outputs;
};

struct SearchContext {
  std::array<const EvaluatedObservation*, kSeatCount> seatViews;
  const Network& network;
  SearchBudget& budget;
  std::array<TileClusters, kSeatCount> clusters{};  // for the positions below the root
  mutable TranspositionTable transpositions{};
};

}  // namespace turf
