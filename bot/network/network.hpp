// Quantized inference, by ByteLayer where it applies. Results are identical with and without AVX2.
#pragma once

#include <climits>
#include <cstdint>
#include <vector>

#include "bot/network/byte_layer.hpp"
#include "bot/network/layer.hpp"
#include "bot/network/layout.hpp"
#include "bot/network/observation.hpp"
#include "bot/network/tile_clusters.hpp"

namespace turf {

// Serialized weights. The header is kWeightsVersion, trunkChannels / kLaneCount, hiddenChannels / kLaneCount
// and blockCount. Each output of each layer then has a quantization scale (uint16, little-endian, in units of
// 1 / kScaleDenominator), a bias (int16, in units of 1 / kActivationScale) and one int8 weight per input.
using WeightBytes = std::vector<uint8_t>;
constexpr int kWeightsVersion = 2;
constexpr int kWeightsHeaderSize = 4;
constexpr int kColumnHeaderSize = 4;
constexpr float kScaleDenominator = 1 << 19;

inline NetworkArchitecture readArchitecture(const WeightBytes& bytes) {
  return {bytes[1] * kLaneCount, bytes[2] * kLaneCount, bytes[3]};
}

// Calls visitor(layer, output, scale, bias, quantizedWeights) for each output of each layer.
template <class Visitor>
void forEachColumn(const WeightBytes& bytes, Visitor visitor) {
  const NetworkArchitecture architecture = readArchitecture(bytes);
  const uint8_t* cursor = bytes.data() + kWeightsHeaderSize;
  for (int layer = 0; layer < architecture.getLayerCount(); ++layer) {
    for (int output = 0; output < architecture.getOutputCount(layer); ++output) {
      visitor(layer, output, static_cast<float>(cursor[0] | cursor[1] << CHAR_BIT) / kScaleDenominator,
              static_cast<int16_t>(cursor[2] | cursor[3] << CHAR_BIT), cursor + kColumnHeaderSize);
      cursor += kColumnHeaderSize + architecture.getInputCount(layer);
    }
  }
}

class Network {
 public:
  explicit Network(const WeightBytes& bytes, Kernel kernel = applyLayer);

  // Returns kOutputCount values for each tile of `observation`. They are approximate if `clusters` merges
  // tiles. `embeddings`, if not null, receives the trunk's last values for each row.
  std::vector<float> evaluate(const Observation& observation, const TileClusters& clusters = {},
                              std::vector<int16_t>* embeddings = nullptr) const;

 private:
  NetworkArchitecture architecture_;
  Kernel kernel_;
  std::vector<Layer> layers_;
  std::vector<ByteLayer> byteLayers_;
};

}  // namespace turf
