// The network's whole forward pass for one observation.
#pragma once

#include "arena/train/gpu/position_pass.cuh"

namespace turf::gpu {

template <int kWidth, int kSizeClass, bool kShouldSave>
class ForwardPass : public PositionPass<kWidth, kSizeClass> {
 public:
  using Base = PositionPass<kWidth, kSizeClass>;
  using Base::Base;

  TURF_DEVICE void runPass(const Batch& batch, const float* /*outputGradients*/) {
    constexpr int kSteps = Base::kStepCount;
    Half* const trunk = this->trunk_;
    Half* const hidden = this->hidden_;
    const int blockCount = this->network_.blockCount;
    this->template multiplyByLayer<kFeatureCount / kFragmentSize, true, false>(
        batch.features + this->firstRow_ * kFeatureStride, 0,
        [&](int row, int column, __half2 pair) { Base::getPair(trunk, row, column) = pair; });
    for (int block = 0; block < blockCount; ++block) {
      beginLayer(trunk, 2 * block + 1);
      this->template multiplyByLayer<kSteps, false, false>(
          trunk, 2 * block + 1, [&](int row, int column, __half2 pair) {
            Base::getPair(hidden, row, column) =
                __hmin2(__hmax2(pair, __float2half2_rn(0)), __float2half2_rn(Base::kActivationLimit));
          });
      saveHidden(block);
      aggregateHidden(getAggregation(block, this->group_));
      beginLayer(hidden, 2 * block + 2);
      this->template multiplyByLayer<kSteps, false, false>(
          hidden, 2 * block + 2,
          [&](int row, int column, __half2 pair) { Base::getPair(trunk, row, column) += pair; });
    }
    beginLayer(trunk, 2 * blockCount + 1);
    if (this->group_ * kLaneCount >= kOutputCount) return;
    this->template multiplyByLayer<kSteps, false, false>(
        trunk, 2 * blockCount + 1, [&](int row, int column, __half2 pair) {
          *reinterpret_cast<__half2*>(batch.outputs + (this->firstRow_ + row) * kOutputCount + column) = pair;
        });
  }

 private:
  TURF_DEVICE void beginLayer(const Half* input, int layer) const {
    __syncthreads();
    if (kShouldSave) this->template saveRows<Base::kStride>(input, this->saved_.inputs, layer - 1);
  }

  // Two lanes write a row's adjacent halves, so that the stores coalesce.
  TURF_DEVICE void saveHidden(int block) const {
    if (!kShouldSave) return;
    Half* const target = this->template getSavedRows<kWidth>(this->saved_.hidden, block);
    const int column = this->group_ * kLaneCount + getLane() % 2 * HalfVector::kSize;
    for (int row = getLane() / 2; row < this->rowCount_; row += kWarpSize / 2)
      storeHalfVector(target + row * kWidth + column,
                      loadHalfVector(this->hidden_ + row * Base::kStride + column));
    __syncwarp();
  }

  TURF_DEVICE HalfVector computeGlobalMax() const {
    HalfVector maximum = toHalfVector({});
    this->forEachRow([&](int row) { maximum = getMaximum(maximum, this->loadHidden(row)); });
    for (int mask = kHalfFragmentSize; mask > 0; mask /= 2) {
      maximum = combinePairs(maximum, maximum, [&](__half2 pair, __half2 /*same*/) {
        return __hmax2(pair, __shfl_xor_sync(kAllLanes, pair, mask));
      });
    }
    return maximum;
  }

  TURF_DEVICE void aggregateHidden(Aggregation aggregation) const {
    const auto loadRow = [&](int row) { return this->loadHidden(row); };
    if (aggregation == Aggregation::kNeighborSum) {
      this->gatherHidden([&](int row) { return this->sumNeighbors(row, loadRow); });
    } else if (aggregation == Aggregation::kNeighborMax) {
      this->gatherHidden([&](int row) {
        const short4 rows = this->neighbors_[row];
        return getMaximum(getMaximum(loadRow(rows.x), loadRow(rows.y)),
                          getMaximum(loadRow(rows.z), loadRow(rows.w)));
      });
    } else if (aggregation != Aggregation::kIdentity) {
      const HalfVector pooled = aggregation == Aggregation::kGlobalMean
                                    ? this->sumRows(1.F / this->rowCount_, loadRow)
                                    : computeGlobalMax();
      this->updateHidden([&](int /*row*/) { return pooled; });
    }
  }
};

template <int kWidth, int kSizeClass>
using InferencePass = ForwardPass<kWidth, kSizeClass, false>;
template <int kWidth, int kSizeClass>
using SavingForwardPass = ForwardPass<kWidth, kSizeClass, true>;

}  // namespace turf::gpu
