#include "bot/search/mixed_strategy.hpp"

#include <algorithm>
#include <utility>

#include "bot/orders_hash.hpp"

namespace turf {

void addWeightedAction(MixedStrategy& strategy, const CandidateAction& action, float weight) {
  const uint64_t hash = hashOrders(action.orders);
  size_t index = 0;
  while (index < strategy.size() && hashOrders(strategy[index].orders) != hash) ++index;
  if (index == strategy.size()) strategy.push_back({action, 0});
  strategy[index].weight += weight;
  const auto getSortKey = [&strategy](size_t keyIndex) {
    return std::pair(strategy[keyIndex].weight, -strategy[keyIndex].negativeLogProbability);
  };
  for (; index > 0 && getSortKey(index - 1) < getSortKey(index); --index)
    std::swap(strategy[index - 1], strategy[index]);
}

}  // namespace turf
