#pragma once

#include <algorithm>
#include <cstdlib>

#include "bot/network/network.hpp"

namespace turf {

// The largest magnitude of a quantized weight.
inline int findMaxLevel(const WeightBytes& bytes) {
  int maxLevel = 0;
  forEachColumn(bytes, [&](int layer, int /*output*/, float /*scale*/, int /*bias*/, const uint8_t* levels) {
    for (int input = 0; input < readArchitecture(bytes).getInputCount(layer); ++input)
      maxLevel = std::max(maxLevel, std::abs(static_cast<int8_t>(levels[input])));
  });
  return maxLevel;
}

}  // namespace turf
