#include "bot/network/value_estimate.hpp"

#include <algorithm>
#include <cmath>

#include "bot/network/layout.hpp"

namespace turf {
namespace {

// Several times as fast as std::tanh.
float computeFastTanh(float logit) { return 1 - 2 / (std::exp(2 * logit) + 1); }

}  // namespace

ValueEstimate::ValueEstimate(const Observation& observation, const std::vector<float>& outputs)
    : margin(static_cast<float>(observation.getDecidedMargin())),
      expectedOutcome(std::clamp(margin, -1.F, 1.F)) {
  for (Cell cell : observation.decidedTiles[kMe]) ownership[cell] = 1;
  for (Cell cell : observation.decidedTiles[kOpponent]) ownership[cell] = -1;
  if (observation.getTileCount() == 0) return;

  const float tileWeight = 1 / static_cast<float>(observation.getTileCount());
  const size_t outputCount = outputs.size() / observation.cells.size();
  const float* tileOutputs = outputs.data();
  for (Cell cell : observation.cells) {
    margin += ownership[cell] = computeFastTanh(tileOutputs[kOwnership]);
    slope += tileWeight * tileOutputs[kWinSlope];
    logit += tileWeight * tileOutputs[kWinBias];
    tileOutputs += outputCount;
  }
  logit += slope * margin / kMarginScale;
  expectedOutcome = computeFastTanh(logit);
}

}  // namespace turf
