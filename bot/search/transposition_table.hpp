// Memoizes one turn's network evaluations, since different orders often lead to the same position.
#pragma once

#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "engine/orders.hpp"
#include "engine/state.hpp"

namespace turf {

// The network's evaluation of one seat's view of a position.
struct SearchNode {
  float utility;
  bool isDecided;
  std::vector<Order> rolloutOrders;  // the policy's action; empty if isDecided
};

inline uint64_t hashState(const State& state) {
  static_assert(std::has_unique_object_representations_v<State>, "padding would change the hash");
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(&state), sizeof state});
}

using TranspositionTable = std::unordered_map<uint64_t, SearchNode>;  // by hashState

}  // namespace turf
