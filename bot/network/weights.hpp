// The submitted network's weights, entropy-coded as text. `turf train --adopt` writes weights.cpp.
#pragma once

#include <string_view>

#include "bot/network/network.hpp"

namespace turf {

// The contest counts UTF-16 units, not bytes. These 2^15 code points lie between the first CJK ideograph and
// the surrogates, so each is one unit and none is a control character.
constexpr int kBitsPerCharacter = 15;
constexpr char16_t kFirstCodePoint = 0x4E00;

// Parameters of the binary rANS coder. Its state is at least kMinCoderState between two bits.
constexpr int kProbabilityBits = 12;
constexpr int kProbabilityScale = 1 << kProbabilityBits;
constexpr uint64_t kMinCoderState = 1 << 2 * kBitsPerCharacter;

std::u16string_view getPackedWeights();

// The adaptive probability model that the encoder and the decoder share: a binary tree of bit counts for each
// field of a column. Calls codeBit(frequency of a zero bit out of kProbabilityScale) for each bit of a
// network, most significant first, and returns the bytes that its results form.
template <class CodeBit>
WeightBytes codeWeights(CodeBit codeBit) {
  constexpr int kByteValueCount = 1 << CHAR_BIT;
  std::vector<int64_t> bitCounts(2 * kByteValueCount * (kColumnHeaderSize + 1), 1);
  WeightBytes bytes;
  const auto codeByte = [&](int field) {
    int node = 1;
    while (node < kByteValueCount) {
      int64_t* const counts = &bitCounts[2 * (field * kByteValueCount + node)];
      const int bit =
          codeBit(static_cast<int>(1 + counts[0] * (kProbabilityScale - 1) / (counts[0] + counts[1])));
      counts[bit] += 2;
      node += node + bit;
    }
    bytes.push_back(static_cast<uint8_t>(node));
  };
  for (int index = 0; index < kWeightsHeaderSize; ++index) codeByte(0);
  const NetworkArchitecture architecture = readArchitecture(bytes);
  for (int layer = 0; layer < architecture.getLayerCount(); ++layer) {
    for (int output = 0; output < architecture.getOutputCount(layer); ++output) {
      for (int index = 0; index < kColumnHeaderSize + architecture.getInputCount(layer); ++index) {
        codeByte(index < kColumnHeaderSize ? index : kColumnHeaderSize);
      }
    }
  }
  return bytes;
}

inline WeightBytes unpackWeights(std::u16string_view text) {
  uint64_t state = 0;
  size_t position = 0;
  return codeWeights([&](int zeroFrequency) {
    while (state < kMinCoderState)
      state = (state << kBitsPerCharacter) + text.at(position++) - kFirstCodePoint;
    const int slot = static_cast<int>(state % kProbabilityScale);
    const bool bit = slot >= zeroFrequency;
    state = state / kProbabilityScale * (bit ? kProbabilityScale - zeroFrequency : zeroFrequency) + slot -
            (bit ? zeroFrequency : 0);
    return bit;
  });
}

}  // namespace turf
