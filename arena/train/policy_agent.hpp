// The submitted agent with another network and without search: the opponent and the yardstick of training.
#pragma once

#include "arena/agents/fastest_kernel.hpp"
#include "arena/agents/registry.hpp"
#include "bot/search/searcher.hpp"

namespace turf {

inline AgentFactory createPolicyFactory(const WeightBytes& weights, uint64_t seed = 0) {
  SearchParameters parameters;
  parameters.useSearch = false;
  return [network = std::make_shared<const Network>(weights, selectFastestKernel()), parameters, seed] {
    return std::make_unique<Searcher>(network, parameters, seed);
  };
}

}  // namespace turf
