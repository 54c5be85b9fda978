// The device's version of ValueEstimate.
#pragma once

#include "arena/train/gpu/batch.hpp"
#include "bot/network/value_estimate.hpp"

namespace turf::gpu {

// Each cell's ownership. The margin and the expected outcome are in the empty first row, so that one loop
// combines whole estimates.
struct alignas(kLoadAlignment) ValueVector {
  static constexpr int kMarginIndex = 0;
  static constexpr int kOutcomeIndex = 1;

  constexpr float getOutcome() const { return values[kOutcomeIndex]; }
  constexpr float getUtility() const { return getOutcome() + kMarginUtilityWeight * values[kMarginIndex]; }

  float values[kGridSize];
};

TURF_DEVICE float computeFastTanh(float logit) { return 1 - 2 / (computeFastExp(2 * logit) + 1); }

// Of observation `index`, from its observer's perspective.
class ValueHead {
 public:
  TURF_DEVICE ValueHead(const Batch& batch, int index)
      : header_(batch.headers[index]),
        tiles_(batch.getTiles(index)),
        outputs_(batch.outputs + batch.getOutputOffset(index)),
        margin_(static_cast<float>(header_.decidedMargin)),
        outcome_(static_cast<float>(clampInt(header_.decidedMargin, -1, 1))) {
    if (header_.tileCount == 0) return;
    margin_ += reduceSum(header_.tileCount, [&](int tile) { return getOwnership(tile); });
    slope_ += computeMean(kWinSlope);
    outcome_ = computeFastTanh(computeMean(kWinBias) + slope_ * margin_ / kMarginScale);
  }

  TURF_DEVICE float getMargin() const { return margin_; }
  TURF_DEVICE float getSlope() const { return slope_; }
  TURF_DEVICE float getOutcome() const { return outcome_; }
  TURF_DEVICE float getOwnership(int tile) const {
    return computeFastTanh(static_cast<float>(outputs_[tile * kOutputCount + kOwnership]));
  }

  // Adds weight * this estimate to `total`, or replaces `total` with that.
  TURF_DEVICE void accumulateInto(ValueVector& total, float weight, bool shouldReplace) const {
    forEachIndex(kGridSize, [&](int cell) {
      auto value = static_cast<float>(hasCell(header_.decidedTiles[kMe], cell));
      if (hasCell(header_.decidedTiles[kOpponent], cell)) value = -1;
      if (cell == ValueVector::kMarginIndex) value = margin_;
      if (cell == ValueVector::kOutcomeIndex) value = outcome_;
      total.values[cell] = (shouldReplace ? 0 : total.values[cell]) + weight * value;
    });
    forEachIndex(header_.tileCount,
                 [&](int tile) { total.values[tiles_[tile].cell] += weight * getOwnership(tile); });
  }

 private:
  TURF_DEVICE float computeMean(int output) const {
    return reduceSum(header_.tileCount,
                     [&](int tile) { return static_cast<float>(outputs_[tile * kOutputCount + output]); }) /
           static_cast<float>(header_.tileCount);
  }

  const ObservationHeader& header_;
  const Tile* tiles_;
  const Half* outputs_;
  float margin_;
  float slope_ = 1;
  float outcome_;
};

}  // namespace turf::gpu
