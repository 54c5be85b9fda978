// Writes a network as the C++ source that the bot and the bundle compile.
#pragma once

#include <string>

#include "bot/network/network.hpp"

namespace turf {

constexpr const char* kWeightsSourcePath = "bot/network/weights.cpp";

// The inverse of unpackWeights.
std::u16string packWeights(const WeightBytes& bytes);
// The contents of kWeightsSourcePath.
std::string formatWeightsSource(const WeightBytes& bytes);

}  // namespace turf
