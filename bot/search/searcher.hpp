// The submitted agent: network-guided search while an active area exists, and the planner afterward.
#pragma once

#include <memory>
#include <utility>

#include "bot/agent.hpp"
#include "bot/network/network.hpp"
#include "bot/search/opponent_model.hpp"
#include "bot/search/parameters.hpp"
#include "engine/random.hpp"

namespace turf {

class Searcher : public Agent {
 public:
  explicit Searcher(std::shared_ptr<const Network> network, const SearchParameters& parameters = {},
                    uint64_t seed = 0)
      : network_(std::move(network)), parameters_(parameters), random_(seed) {}

  Orders selectOrders(const State& view, SearchBudget& budget) override;

 private:
  Orders searchOrders(const SearchContext& context);

  std::shared_ptr<const Network> network_;
  SearchParameters parameters_;
  Random random_;
  OpponentModel opponentModel_;
  std::unique_ptr<const EvaluatedObservation> opponentView_;  // of the last searched turn
  Orders lastOrders_;                                         // selected in that turn
};

}  // namespace turf
