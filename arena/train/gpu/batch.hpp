// A batch of observations in device memory. The tiles of all observations are packed into consecutive rows.
#pragma once

#include "arena/train/gpu/position.hpp"
#include "bot/network/layout.hpp"

namespace turf::gpu {

// The features, a constant 1 for the bias, and padding to kLoadAlignment.
constexpr int kFeatureStride = kFeatureCount + kLoadAlignment / sizeof(Half);

// The network kernel is compiled for each size class, since its shared memory limits the occupancy.
constexpr int kSizeClassCount = 4;
constexpr int kSizeClassStep = 64;
constexpr int getSizeClassCapacity(int sizeClass) {
  return sizeClass + 1 == kSizeClassCount ? kMaxTiles : (sizeClass + 1) * kSizeClassStep;
}

// Each observation is in one queue, so that two networks can share a batch.
enum Queue { kMainQueue, kOpponentQueue, kQueueCount };

// The rows of a batch that is trained on are allocated in multiples of this.
constexpr int kRowChunkSize = 4096;

enum TileFlag {
  kSurvivesTurn = 1,
  kIsOwned = 2,
  kIsBlockable = 4,  // the opponent can build on it
  kIsRiskyMove = 8   // and the three bits above: one for each direction
};

// What the action decoder needs to know of a tile.
struct alignas(kLoadAlignment) Tile {
  int16_t neighbors[kDirectionCount];  // tile indices; the tile count where there is none
  int16_t cell;
  int16_t robotCount;
  int16_t threatCount;
  uint8_t flags;
  uint8_t opponentArrivalTurns;
};

// The members are as in Observation.
struct alignas(kLoadAlignment) ObservationHeader {
  int32_t firstRow;
  int32_t tileCount;
  int32_t decidedMargin;
  int32_t matterBudget;
  BoardRows decidedTiles[kSeatCount];
};

struct BatchCounters {
  int rowCount;
  int queueLengths[kQueueCount][kSizeClassCount];
};

struct Batch {
  constexpr int* getQueue(int queue, int sizeClass) const {
    return queues + static_cast<int64_t>(queue * kSizeClassCount + sizeClass) * capacity;
  }
  constexpr const Tile* getTiles(int index) const { return tiles + headers[index].firstRow; }
  constexpr int64_t getOutputOffset(int index) const {
    return int64_t{headers[index].firstRow} * kOutputCount;
  }

  int capacity;  // in observations
  ObservationHeader* headers;
  Tile* tiles;
  Half* features;  // kFeatureStride a row
  Half* outputs;   // kOutputCount a row
  BatchCounters* counters;
  int* queues;  // observation indices, by queue and size class
};

}  // namespace turf::gpu
