// Network files: a signature, then the network's bytes, which start with the format version, then a CRC-32.
#pragma once

#include <span>
#include <string>

#include "bot/network/network.hpp"

namespace turf {

uint32_t computeCrc32(std::span<const uint8_t> bytes);

// Throws std::invalid_argument, naming the cause, unless Network accepts `bytes`.
void validateWeights(const WeightBytes& bytes);

// Throws as validateWeights does, naming the file too. An empty `path` selects the submitted network.
WeightBytes readWeights(const std::string& path);
std::string serializeWeights(const WeightBytes& bytes);

}  // namespace turf
