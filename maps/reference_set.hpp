// The reference map set for comparing results: the official maps of seeds 1 to 20,000, in seed order.
#pragma once

#include <cstdint>

namespace turf {

constexpr int kReferenceMapCount = 20000;
constexpr uint32_t kReferenceChecksum = 0xE6C6EDB5;

// `index` wraps around modulo kReferenceMapCount.
constexpr int64_t getReferenceSeed(int64_t index) { return 1 + index % kReferenceMapCount; }

// Generates all reference maps and returns the CRC-32 of the concatenated turn-0 inputs of seat 0.
uint32_t computeReferenceChecksum();

}  // namespace turf
