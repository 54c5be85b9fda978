// Where a layer is in a flat array of parameters: a row-major matrix with one row per input, then a bias row.
#pragma once

#include "bot/network/layout.hpp"

namespace turf {

struct LayerShape {
  constexpr int getParameterCount() const { return (inputCount + 1) * outputCount; }

  int offset;
  int inputCount;
  int outputCount;
};

// The offset of layer getLayerCount() is the total.
constexpr LayerShape getLayerShape(const NetworkArchitecture& architecture, int layer) {
  LayerShape shape{};
  for (int index = 0; index <= layer; ++index) {
    shape = {shape.offset + shape.getParameterCount(), architecture.getInputCount(index),
             architecture.getOutputCount(index)};
  }
  return shape;
}

}  // namespace turf
