#include "bot/network/network.hpp"

#include <algorithm>

#include "bot/network/lane_vector.hpp"

namespace turf {
namespace {

static_assert(kOutputCount <= kFeatureCount);

LaneVector poolGlobally(Aggregation aggregation, const RowMap& rowMap, int groupCount, const LaneVector* in) {
  LaneVector pooled{};
  // Indexed by the parity of the lane. Activations are not negative here.
  PairVector totals[2] = {};
  const int tileCount = static_cast<int>(rowMap.nextTiles.size());
  for (const RowMap::Row& row : rowMap.rows) {
    pooled = selectMaximum(pooled, *in);
    totals[0] += (reinterpret_cast<PairVector>(*in) & UINT16_MAX) * row.tileCount;
    totals[1] += (reinterpret_cast<PairVector>(*in) >> kLaneBits) * row.tileCount;
    in += groupCount;
  }
  for (int lane = 0; aggregation == Aggregation::kGlobalMean && lane < kLaneCount; ++lane)
    pooled[lane] = static_cast<int16_t>((totals[lane % 2][lane / 2] + tileCount / 2) / tileCount);
  return pooled;
}

// One tile's term in the mean over `row`. As a difference from the first tile, it keeps a shared value exact.
LaneVector computeMeanTerm(RowMap::Row row, LaneVector value, LaneVector firstValue) {
  return multiplyQ15(value - firstValue, LaneVector{} + row.tileWeight);
}

// For one tile, the offsets of its neighbors' rows in the hidden activations, in groups.
using NeighborOffsets = std::array<int, kDirectionCount>;

LaneVector aggregateNeighbors(Aggregation aggregation, const LaneVector* in, const NeighborOffsets& offsets) {
  LaneVector aggregated{};
  for (int offset : offsets)
    aggregated = aggregation == Aggregation::kNeighborSum ? aggregated + in[offset]
                                                          : selectMaximum(aggregated, in[offset]);
  return aggregated;
}

// Writes each row's mean of its tiles' aggregations. `in` must end in a zero row, for missing neighbors.
void aggregateRows(const RowMap& rowMap, const NeighborOffsets* neighborOffsets, int block, int groupCount,
                   const LaneVector* in, LaneVector* out) {
  const Aggregation pooling = getAggregation(block, kPooledGroup);
  const bool isPooled = groupCount > kPooledGroup && pooling >= Aggregation::kGlobalMean;
  const LaneVector pooled =
      isPooled ? poolGlobally(pooling, rowMap, groupCount, in + kPooledGroup) : LaneVector{};
  const int* const nextTiles = rowMap.nextTiles.data();
  const LaneVector* ownRow = in;
  // Copies, since a store through LaneVector may alias the originals.
  for (const RowMap::Row row : rowMap.rows) {
    const NeighborOffsets firstOffsets = neighborOffsets[row.firstTile];
    const int secondTile = nextTiles[row.firstTile];
    for (int firstGroup = 0; firstGroup < groupCount; firstGroup += kAggregationPeriod) {
      // Unrolled, so that each group's local aggregation is a constant.
#pragma GCC unroll 4
      for (int offset = 0; offset < kAggregationPeriod; ++offset) {
        const int group = firstGroup + offset;
        if (group == groupCount) break;
        const Aggregation aggregation = getAggregation(0, offset);
        if (aggregation == Aggregation::kIdentity) {
          out[group] = isPooled && offset == kPooledGroup && firstGroup == 0 ? pooled : ownRow[group];
          continue;
        }
        const LaneVector first = aggregateNeighbors(aggregation, in + group, firstOffsets);
        LaneVector mean = first;
        for (int tile = secondTile; tile != 0; tile = nextTiles[tile])
          mean +=
              computeMeanTerm(row, aggregateNeighbors(aggregation, in + group, neighborOffsets[tile]), first);
        out[group] = mean;
      }
    }
    ownRow += groupCount;
    out += groupCount;
  }
}

// Writes each row's mean of its tiles' features.
void averageFeatures(const RowMap& rowMap, const int16_t* in, int16_t* out) {
  for (const RowMap::Row row : rowMap.rows) {
    for (int input = 0; input < kFeatureCount; input += kLaneCount, out += kLaneCount) {
      const LaneVector first = loadLaneVector(in + row.firstTile * kFeatureCount + input);
      LaneVector mean = first;
      for (int tile = row.firstTile; (tile = rowMap.nextTiles[tile]) != 0;)
        mean += computeMeanTerm(row, loadLaneVector(in + tile * kFeatureCount + input), first);
      storeResult(mean, Epilogue::kStore, out);
    }
  }
}

}  // namespace

Network::Network(const WeightBytes& bytes, Kernel kernel)
    : architecture_(readArchitecture(bytes)), kernel_(kernel) {
  for (int layerIndex = 0; layerIndex < architecture_.getLayerCount(); ++layerIndex) {
    const int inputCount = architecture_.getInputCount(layerIndex);
    const int outputCount = architecture_.getOutputCount(layerIndex);
    layers_.push_back({inputCount, outputCount, std::vector<int16_t>(inputCount * outputCount), {}, {}});
  }
  forEachColumn(
      bytes, [this](int layerIndex, int output, float scale, int16_t bias, const uint8_t* quantizedWeights) {
        Layer& layer = layers_[layerIndex];
        layer.quantizationScales.push_back(scale);
        layer.biases.push_back(bias);
        for (int input = 0; input < layer.inputCount; ++input) {
          layer.weights[layer.getWeightIndex(input, output)] = static_cast<int8_t>(quantizedWeights[input]);
        }
      });
  for (int layerIndex = 0; layerIndex < architecture_.getLayerCount(); ++layerIndex) {
    // The last group of a projection's inputs may be globally pooled, and then does not vary between tiles.
    const Layer& layer = layers_[layerIndex];
    const bool isProjection = layerIndex > 0 && layerIndex % 2 == 0;
    const bool isPooled =
        isProjection &&
        getAggregation(layerIndex / 2 - 1, layer.inputCount / kLaneCount - 1) >= Aggregation::kGlobalMean;
    byteLayers_.emplace_back(layer, !isProjection, layer.inputCount - (isPooled ? kLaneCount : 0));
  }
}

std::vector<float> Network::evaluate(const Observation& observation, const TileClusters& clusters,
                                     std::vector<int16_t>* embeddings) const {
  const int tileCount = observation.getTileCount();
  if (tileCount == 0) return {};
  const RowMap rowMap = clusters.mapRows(observation);
  const int rowCount = rowMap.getRowCount();
  const int paddedRowCount = padRowCount(rowCount);
  const int hiddenChannels = architecture_.hiddenChannels;
  const int maxChannelCount = std::max(std::max(architecture_.trunkChannels, hiddenChannels), kFeatureCount);
  // Three matrices, and the rows `pooledRow`, `biases` and the zero row of `hidden`.
  std::vector<int16_t> workspace(paddedRowCount * (architecture_.trunkChannels + 2 * maxChannelCount) +
                                 3 * maxChannelCount);
  int16_t* const pooledRow = workspace.data();  // 0 for the varying inputs
  int16_t* const biases = pooledRow + maxChannelCount;
  int16_t* const trunk = biases + maxChannelCount;
  int16_t* const aggregated = trunk + paddedRowCount * architecture_.trunkChannels;
  int16_t* const hidden = aggregated + paddedRowCount * maxChannelCount;
  const auto runLayer = [&](int index, Epilogue epilogue, const int16_t* in, int16_t* out) {
    const Layer& layer = layers_[index];
    const int varyingInputCount = byteLayers_[index].getInputCount();
    const bool isPooled = varyingInputCount < layer.inputCount;
    // The pooled inputs add the same to every tile, so they are folded into the biases.
    if (isPooled) {
      std::copy(in + varyingInputCount, in + layer.inputCount, pooledRow + varyingInputCount);
      applyLayer(layer, Epilogue::kStore, pooledRow, biases, 1);
    }
    if (!byteLayers_[index].tryApply(isPooled ? biases : layer.biases.data(), epilogue, in, out, rowCount)) {
      kernel_(layer, epilogue, in, out, paddedRowCount);
    }
  };

  // Rounding errors in the features that all tiles share would not average out. So the first row is computed
  // in 16 bits, and only each row's difference from it in 8.
  int16_t* const features = hidden;
  averageFeatures(rowMap, observation.features.data(), features);
  applyLayer(layers_[0], Epilogue::kStore, features, biases, 1);
  for (int row = 0; row < rowCount; ++row) {
    for (int input = 0; input < kFeatureCount; input += kLaneCount) {
      const int index = row * kFeatureCount + input;
      storeResult(loadLaneVector(features + index) - loadLaneVector(features + input), Epilogue::kStore,
                  aggregated + index);
    }
  }
  if (!byteLayers_[0].tryApply(biases, Epilogue::kStore, aggregated, trunk, rowCount)) {
    kernel_(layers_[0], Epilogue::kStore, features, trunk, paddedRowCount);
  }
  // Aggregation does not write the padding rows, whose values must stay in ByteLayer's range.
  std::fill(aggregated + rowCount * hiddenChannels, aggregated + paddedRowCount * hiddenChannels, 0);
  const int groupCount = hiddenChannels / kLaneCount;
  NeighborOffsets neighborOffsets[kMaxTiles];
  for (int tile = 0; tile < tileCount; ++tile) {
    for (int direction = 0; direction < kDirectionCount; ++direction)
      neighborOffsets[tile][direction] = rowMap.tileRows[observation.adjacency[tile][direction]] * groupCount;
  }
  for (int block = 0; block < architecture_.blockCount; ++block) {
    runLayer(2 * block + 1, Epilogue::kClippedRelu, trunk, hidden);
    std::fill_n(hidden + rowCount * hiddenChannels, hiddenChannels, 0);
    aggregateRows(rowMap, neighborOffsets, block, groupCount, reinterpret_cast<LaneVector*>(hidden),
                  reinterpret_cast<LaneVector*>(aggregated));
    runLayer(2 * block + 2, Epilogue::kResidualAdd, aggregated, trunk);
  }
  if (embeddings != nullptr) embeddings->assign(trunk, trunk + rowCount * architecture_.trunkChannels);
  kernel_(layers_.back(), Epilogue::kStore, trunk, hidden, paddedRowCount);

  std::vector<float> outputs(tileCount * kOutputCount);
  for (int tile = 0; tile < tileCount; ++tile) {
    const int16_t* const row = hidden + rowMap.tileRows[tile] * kOutputCount;
    for (int output = 0; output < kOutputCount; ++output)
      outputs[tile * kOutputCount + output] = static_cast<float>(row[output]) / kActivationScale;
  }
  return outputs;
}

}  // namespace turf
