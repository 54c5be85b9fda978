// The network's whole backward pass for one observation. It saves the gradient of each layer's outputs.
#pragma once

#include "arena/train/gpu/position_pass.cuh"

namespace turf::gpu {

// trunk_ and hidden_ hold the gradients of their activations.
template <int kWidth, int kSizeClass>
class BackwardPass : public PositionPass<kWidth, kSizeClass> {
 public:
  using Base = PositionPass<kWidth, kSizeClass>;
  using Base::Base;

  TURF_DEVICE void runPass(const Batch& /*batch*/, const float* outputGradients) {
    constexpr int kSteps = Base::kStepCount;
    Half* const trunk = this->trunk_;
    Half* const hidden = this->hidden_;
    const int blockCount = this->network_.blockCount;
    loadOutputGradients(outputGradients);
    beginLayer(hidden, 2 * blockCount + 1);
    this->template multiplyByLayer<kOutputCount / kFragmentSize, false, true>(
        hidden, 2 * blockCount + 1,
        [&](int row, int column, __half2 pair) { Base::getPair(trunk, row, column) = pair; });
    for (int block = blockCount - 1; block >= 0; --block) {
      beginLayer(trunk, 2 * block + 2);
      this->template multiplyByLayer<kSteps, false, true>(
          trunk, 2 * block + 2,
          [&](int row, int column, __half2 pair) { Base::getPair(hidden, row, column) = pair; });
      backpropagateAggregation(block);
      beginLayer(hidden, 2 * block + 1);
      this->template multiplyByLayer<kSteps, false, true>(
          hidden, 2 * block + 1,
          [&](int row, int column, __half2 pair) { Base::getPair(trunk, row, column) += pair; });
    }
    beginLayer(trunk, 0);
  }

 private:
  TURF_DEVICE void beginLayer(const Half* gradients, int layer) const {
    __syncthreads();
    this->template saveRows<kWidth>(gradients, this->saved_.gradients, layer);
  }

  TURF_DEVICE void loadOutputGradients(const float* outputGradients) const {
    // Leaves room for the layers to amplify it within 16 bits.
    constexpr float kMaxGradient = 500;
    const auto clampGradient = [](float gradient) {
      return fminf(fmaxf(gradient, -kMaxGradient), kMaxGradient);
    };
    for (int i = threadIdx.x; i < this->rowCount_ * (kWidth / 2); i += Base::kThreadCount) {
      const int row = i / (kWidth / 2);
      const int column = i % (kWidth / 2) * 2;
      float2 pair{};
      if (column < kOutputCount)
        pair = *reinterpret_cast<const float2*>(outputGradients + (this->firstRow_ + row) * kOutputCount +
                                                column);
      Base::getPair(this->hidden_, row, column) =
          __floats2half2_rn(clampGradient(pair.x), clampGradient(pair.y));
    }
  }

  // Also backpropagates through the clipped ReLU. Tied maxima share their gradient.
  TURF_DEVICE void backpropagateAggregation(int block) const {
    const Half* const activations =
        this->template getSavedRows<kWidth>(this->saved_.hidden, block) + this->channel_;
    const Half* const aggregates =
        this->template getSavedRows<Base::kStride>(this->saved_.inputs, 2 * block + 1) + this->channel_;
    const auto getGradient = [&](int row) { return this->loadHidden(row); };
    const auto getActivation = [&](int row) {
      return row == Base::kZeroRow ? toHalfVector({}) : loadHalfVector(activations + row * kWidth);
    };
    const auto getAggregate = [&](int row) {
      return row == Base::kZeroRow ? toHalfVector({}) : loadHalfVector(aggregates + row * Base::kStride);
    };
    const auto applyMask = [&](int row, HalfVector gradient) {
      return combinePairs(gradient, getActivation(row), [](__half2 pair, __half2 activation) {
        return pair * __hgt2(activation, __float2half2_rn(0)) *
               __hlt2(activation, __float2half2_rn(Base::kActivationLimit));
      });
    };
    const Aggregation aggregation = getAggregation(block, this->group_);
    if (aggregation == Aggregation::kIdentity) {
      this->updateHidden([&](int row) { return applyMask(row, getGradient(row)); });
    } else if (aggregation == Aggregation::kNeighborSum) {
      this->gatherHidden([&](int row) { return applyMask(row, this->sumNeighbors(row, getGradient)); });
    } else if (aggregation == Aggregation::kNeighborMax) {
      this->updateHidden([&](int row) {
        const HalfVector maximum = getAggregate(row);
        return divideByCount(getGradient(row), this->sumNeighbors(row, [&](int neighbor) {
          return compareEqual(getActivation(neighbor), maximum);
        }));
      });
      this->gatherHidden([&](int row) {
        const HalfVector activation = getActivation(row);
        return applyMask(row, this->sumNeighbors(row, [&](int neighbor) {
          return getGradient(neighbor) * compareEqual(activation, getAggregate(neighbor));
        }));
      });
    } else if (aggregation == Aggregation::kGlobalMean) {
      const HalfVector mean = this->sumRows(1.F / this->rowCount_, getGradient);
      this->updateHidden([&](int row) { return applyMask(row, mean); });
    } else {
      const HalfVector maximum = getAggregate(0);
      const auto isMaximum = [&](int row) { return compareEqual(getActivation(row), maximum); };
      const HalfVector share = divideByCount(this->sumRows(1, getGradient), this->sumRows(1, isMaximum));
      this->updateHidden([&](int row) { return applyMask(row, share * isMaximum(row)); });
    }
  }
};

}  // namespace turf::gpu
