// The network's architecture and output layout, shared by inference and training.
//
// It is a residual graph neural network whose nodes are the active tiles. Each block expands a node's
// trunkChannels to hiddenChannels, aggregates over other nodes, projects back and adds the result to the
// trunk. No weight depends on a direction, so the network is equivariant under reflection and rotation of the
// map.
#pragma once

#include <array>

namespace turf {

constexpr int kLaneCount = 16;  // every channel count is a multiple of this
constexpr int kFeatureCount = 80;
// The fixed-point representation of an activation of 1.
constexpr int kActivationScale = 256;

// The aggregation applied to a group of kLaneCount hidden channels between a block's two layers.
enum class Aggregation { kIdentity, kNeighborSum, kNeighborMax, kGlobalMean, kGlobalMax };

// The only group whose aggregation can be global. It cycles with the block index.
constexpr int kPooledGroup = 3;
// The other groups' aggregations repeat with this period, and are the same in every block.
constexpr int kAggregationPeriod = 4;

constexpr Aggregation getAggregation(int block, int group) {
  constexpr std::array kAggregationCycle = {Aggregation::kIdentity, Aggregation::kGlobalMean,
                                            Aggregation::kGlobalMax, Aggregation::kIdentity,
                                            Aggregation::kGlobalMean};
  return group == kPooledGroup ? kAggregationCycle[block % kAggregationCycle.size()]
                               : static_cast<Aggregation>(group % kAggregationPeriod % kPooledGroup);
}

// Offsets in a tile's logit table. There is one table for each kind of arrival: move, stay and spawn.
enum ArrivalOutput {
  kByCount = 0,     // 3 outputs: for the first, the second and any later robot to arrive
  kByCoverage = 3,  // 4 outputs: indexed by earlier arrivals minus threatening robots
  kPerNeighbor = 7,
  kIfRisky = 8,     // a move that a recycler would divert; a stay with robots pending; the last purchase
  kAfterBuild = 9,  // spawn table only
  kPerRobot = 9,    // per arrival after the third; a spawn uses the stay table's entry
  kArrivalOutputCount = 10
};

constexpr int kKeySize = 5;

// Offsets in a tile's outputs. A sub-action's logit is a weighted sum of several of them: see ActionDecoder.
enum Output {
  kOwnership,  // logit of the tile's final owner
  kWinSlope,   // mean-pooled: the coefficient of the tile margin in the win logit
  kWinBias,
  kBuild,
  kBuildPerNeighbor,
  kBuildIfLast,
  kBuildAfterBuild,
  kBuildNearBuild,
  kMoveTable,
  kStayTable = kMoveTable + kArrivalOutputCount,
  kSpawnTable = kStayTable + kArrivalOutputCount,
  kQuery =
      kSpawnTable + kArrivalOutputCount,  // its dot product with the target's key is added to a move's logit
  kKey = kQuery + kKeySize,
  kOutputCount = kKey + kKeySize
};

struct NetworkArchitecture {
  int trunkChannels;
  int hiddenChannels;
  int blockCount;

  // One input layer, two layers per block, and one output layer.
  constexpr int getLayerCount() const { return 2 * blockCount + 2; }
  constexpr int getInputCount(int layer) const {
    return layer == 0 ? kFeatureCount : layer % 2 == 0 ? hiddenChannels : trunkChannels;
  }
  constexpr int getOutputCount(int layer) const {
    return layer + 1 == getLayerCount() ? kOutputCount : getInputCount(layer + 1);
  }
};

}  // namespace turf
