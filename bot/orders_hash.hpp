// Identifies equal actions.
#pragma once

#include "engine/orders.hpp"
#include "engine/random.hpp"

namespace turf {

// Invariant under permutation of `orders`, and under splitting an order's amount.
inline uint64_t hashOrders(const Orders& orders) {
  uint64_t sum = 0;
  for (const Order& order : orders) {
    const int orderKey = (static_cast<int>(order.action) * kCellCount + order.from) * kCellCount + order.to;
    sum += Random(orderKey).nextUint64() * order.amount;
  }
  return sum;
}

}  // namespace turf
