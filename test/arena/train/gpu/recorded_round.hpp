// A round of self-play on an accelerator, downloaded and converted to the CPU back end's types.
#pragma once

#include <optional>

#include "arena/train/advantages.hpp"
#include "arena/train/gpu/self_play_runner.hpp"
#include "arena/train/model.hpp"

namespace turf::gpu {

State convertPosition(const Position& position);
ValueEstimate convertValue(const ValueVector& value);

template <class Element>
std::vector<Element> downloadArray(Accelerator& accelerator, const Element* array, size_t size) {
  std::vector<Element> elements(size);
  accelerator.downloadBytes(elements.data(), array, size * sizeof(Element));
  return elements;
}

void loadModel(Accelerator& accelerator, NetworkRole role, const Model& model);

class RecordedRound {
 public:
  // The games start from positions of scripted games, at all stages and on all sizes of map.
  RecordedRound(Accelerator& accelerator, const Model& actor, int gameCount, int actionCount,
                const RolloutSettings& settings);

  // These point to the device, and to the host.
  const Rollout& getDeviceRollout() const { return runner_.getRollout(); }
  const Rollout& getRollout() const { return rollout_; }

  Observation observeSample(int sample) const;
  // The recorded action's orders, with the fill orders.
  Orders getOrders(int sample, int actionIndex) const;
  // Has the recorded probabilities, advantages and targets. Returns nothing if the bot's decoder does not
  // reproduce an action.
  std::optional<TrainingSample> convertSample(int sample) const;
  // Has only what computeAdvantages reads.
  TrainingSample convertWithoutAdvantages(int sample) const;

 private:
  SelfPlayRunner runner_;
  std::vector<TurnRecord> turns_;
  std::vector<ActionRecord> actions_;
  std::vector<SampleSummary> samples_;
  Rollout rollout_;
};

}  // namespace turf::gpu
