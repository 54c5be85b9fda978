// The float network's bias, activation and aggregation operations. Every matrix has one row per tile.
#pragma once

#include "bot/network/observation.hpp"

namespace turf {

// Also adds `residual`, unless it is null.
void addBiases(const float* biases, const float* residual, float* matrix, int tileCount, int columnCount);
void applyBiasRelu(const float* biases, float* matrix, int tileCount, int columnCount);
void accumulateColumnSums(const float* matrix, float* totals, int tileCount, int columnCount);

// Aggregation matrices have one extra padding row, which missing neighbors index.
void aggregateForward(const Observation& observation, int block, int columnCount, float* hidden,
                      float* aggregated);

struct AggregationActivations {
  const float* hidden;
  const float* aggregated;
};
// Backpropagates through the aggregation and the ReLU.
void aggregateBackward(const Observation& observation, int block, int columnCount,
                       AggregationActivations activations, float* aggregatedGradients,
                       float* hiddenGradients);

}  // namespace turf
