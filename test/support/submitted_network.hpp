// The network in bot/network/weights.cpp, unpacked once and cached for all tests.
#pragma once

#include <memory>

#include "bot/network/weights.hpp"

namespace turf {

inline std::shared_ptr<const Network> getSubmittedNetwork() {
  static const auto network = std::make_shared<const Network>(unpackWeights(getPackedWeights()));
  return network;
}

}  // namespace turf
