#include "arena/train/aggregation.hpp"

#include <cstddef>

#include "bot/network/layout.hpp"

namespace turf {
namespace {

constexpr int kFloatLaneCount = 8;  // in an AVX2 register
using FloatVector =
    float __attribute__((vector_size(kFloatLaneCount * sizeof(float)), aligned(sizeof(float)), may_alias));

// A view of kFloatLaneCount adjacent columns of a matrix, indexed by row.
class ColumnSlice {
 public:
  ColumnSlice(const float* matrix, int columnCount, int firstColumn)
      : start_(const_cast<float*>(matrix) + firstColumn), columns_(columnCount) {}
  FloatVector& operator[](ptrdiff_t row) const {
    return *reinterpret_cast<FloatVector*>(start_ + row * columns_);
  }

 private:
  float* start_;
  ptrdiff_t columns_;
};

void accumulateRows(const ColumnSlice& slice, int tileCount, FloatVector& total) {
  FloatVector sum{};
  for (int tile = 0; tile < tileCount; ++tile) sum += slice[tile];
  total += sum;
}

// These aggregations are symmetric linear maps, so the forward and backward passes are the same operation.
template <class StoreFunction>
void aggregateLinear(const Observation& observation, Aggregation aggregation, const ColumnSlice& in,
                     StoreFunction storeRow) {
  const int tileCount = observation.getTileCount();
  if (aggregation == Aggregation::kIdentity) {
    for (int tile = 0; tile < tileCount; ++tile) storeRow(tile, in[tile]);
  } else if (aggregation == Aggregation::kNeighborSum) {
    const auto* adjacency = observation.adjacency.data();
    for (int tile = 0; tile < tileCount; ++tile) {
      const auto [left, right, up, down] = adjacency[tile];
      storeRow(tile, in[left] + in[right] + (in[up] + in[down]));
    }
  } else {
    FloatVector mean{};
    accumulateRows(in, tileCount, mean);
    mean /= static_cast<float>(tileCount);
    for (int tile = 0; tile < tileCount; ++tile) storeRow(tile, mean);
  }
}

void updateMaximum(FloatVector& maximum, const FloatVector& value) {
  maximum = maximum > value ? maximum : value;
}

void aggregateGlobalMax(const ColumnSlice& in, const ColumnSlice& out, int tileCount) {
  FloatVector maximum{};
  for (int tile = 0; tile < tileCount; ++tile) updateMaximum(maximum, in[tile]);
  for (int tile = 0; tile < tileCount; ++tile) out[tile] = maximum;
}

// If several tiles tie for the maximum, as mirrored tiles do, only the first receives the gradient.
template <class StoreFunction>
void backpropagateGlobalMax(const ColumnSlice& hidden, const FloatVector& maximum,
                            const ColumnSlice& gradients, int tileCount, StoreFunction storeRow) {
  FloatVector gradient{};
  accumulateRows(gradients, tileCount, gradient);
  for (int tile = 0; tile < tileCount; ++tile) {
    storeRow(tile, maximum == hidden[tile] ? gradient : 0);
    gradient = maximum == hidden[tile] ? 0 : gradient;
  }
}

}  // namespace

void addBiases(const float* biases, const float* residual, float* matrix, int tileCount, int columnCount) {
  for (int firstColumn = 0; firstColumn < columnCount; firstColumn += kFloatLaneCount) {
    const FloatVector bias = ColumnSlice(biases, columnCount, firstColumn)[0];
    const ColumnSlice out(matrix, columnCount, firstColumn);
    for (int tile = 0; tile < tileCount; ++tile) {
      out[tile] += residual == nullptr ? bias : bias + ColumnSlice(residual, columnCount, firstColumn)[tile];
    }
  }
}

void applyBiasRelu(const float* biases, float* matrix, int tileCount, int columnCount) {
  for (int firstColumn = 0; firstColumn < columnCount; firstColumn += kFloatLaneCount) {
    const FloatVector bias = ColumnSlice(biases, columnCount, firstColumn)[0];
    const ColumnSlice out(matrix, columnCount, firstColumn);
    for (int tile = 0; tile < tileCount; ++tile) {
      const FloatVector sum = out[tile] + bias;
      out[tile] = sum > 0 ? sum : 0;
    }
  }
}

void accumulateColumnSums(const float* matrix, float* totals, int tileCount, int columnCount) {
  for (int firstColumn = 0; firstColumn < columnCount; firstColumn += kFloatLaneCount) {
    accumulateRows({matrix, columnCount, firstColumn}, tileCount,
                   ColumnSlice(totals, columnCount, firstColumn)[0]);
  }
}

void aggregateForward(const Observation& observation, int block, int columnCount, float* hidden,
                      float* aggregated) {
  const int tileCount = observation.getTileCount();
  const auto* adjacency = observation.adjacency.data();
  for (int firstColumn = 0; firstColumn < columnCount; firstColumn += kFloatLaneCount) {
    const ColumnSlice in(hidden, columnCount, firstColumn);
    const ColumnSlice out(aggregated, columnCount, firstColumn);
    in[tileCount] = out[tileCount] = FloatVector{};
    const Aggregation aggregation = getAggregation(block, firstColumn / kLaneCount);
    if (aggregation == Aggregation::kGlobalMax) {
      aggregateGlobalMax(in, out, tileCount);
    } else if (aggregation == Aggregation::kNeighborMax) {
      for (int tile = 0; tile < tileCount; ++tile) {
        FloatVector maximum{};
        for (const int neighbor : adjacency[tile]) updateMaximum(maximum, in[neighbor]);
        out[tile] = maximum;
      }
    } else {
      aggregateLinear(observation, aggregation, in,
                      [out](int tile, const FloatVector& value) { out[tile] = value; });
    }
  }
}

void aggregateBackward(const Observation& observation, int block, int columnCount,
                       AggregationActivations activations, float* aggregatedGradients,
                       float* hiddenGradients) {
  const int tileCount = observation.getTileCount();
  const auto* adjacency = observation.adjacency.data();
  for (int firstColumn = 0; firstColumn < columnCount; firstColumn += kFloatLaneCount) {
    const ColumnSlice hidden(activations.hidden, columnCount, firstColumn);
    const ColumnSlice aggregated(activations.aggregated, columnCount, firstColumn);
    const ColumnSlice in(aggregatedGradients, columnCount, firstColumn);
    const ColumnSlice out(hiddenGradients, columnCount, firstColumn);
    const auto storeRow = [hidden, out](int tile, const FloatVector& gradient) {
      out[tile] = hidden[tile] > 0 ? gradient : 0;
    };
    in[tileCount] = FloatVector{};
    const Aggregation aggregation = getAggregation(block, firstColumn / kLaneCount);
    if (aggregation == Aggregation::kGlobalMax) {
      backpropagateGlobalMax(hidden, aggregated[0], in, tileCount, storeRow);
    } else if (aggregation == Aggregation::kNeighborMax) {
      for (int tile = 0; tile < tileCount; ++tile) {
        FloatVector gradient{};
        for (const int neighbor : adjacency[tile])
          gradient += aggregated[neighbor] == hidden[tile] ? in[neighbor] : 0;
        storeRow(tile, gradient);
      }
    } else {
      aggregateLinear(observation, aggregation, in, storeRow);
    }
  }
}

}  // namespace turf
