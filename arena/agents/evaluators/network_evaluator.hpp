// An Evaluator that returns the network's expected outcome.
#pragma once

#include <memory>
#include <utility>

#include "arena/agents/evaluators/evaluator.hpp"
#include "bot/network/network.hpp"
#include "bot/network/value_estimate.hpp"

namespace turf {

class NetworkEvaluator : public Evaluator {
 public:
  explicit NetworkEvaluator(std::shared_ptr<const Network> network) : network_(std::move(network)) {}

  float evaluate(const State& state) const override {
    const Observation observation(state);
    return ValueEstimate(observation, network_->evaluate(observation)).expectedOutcome;
  }

 private:
  std::shared_ptr<const Network> network_;
};

}  // namespace turf
