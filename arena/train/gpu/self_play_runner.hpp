// Owns a Rollout's memory, and launches its kernels.
#pragma once

#include "arena/train/gpu/device_array.hpp"
#include "engine/random.hpp"

namespace turf::gpu {

class SelfPlayRunner {
 public:
  SelfPlayRunner(Accelerator& accelerator, int gameCount, int actionCount);

  const Rollout& getRollout() const { return rollout_; }
  // Games start from these gameCount positions, at random. Each must have an active area.
  void setStartPositions(std::span<const Position> positions) const {
    startPositions_.uploadElements(positions);
  }

  // Launches a round with the actor and the opponent network, without waiting for it. Unfinished games
  // continue in the next.
  void playRound(const RolloutSettings& settings, Random& random);
  std::vector<SampleSummary> downloadSamples() const { return samples_.downloadElements(); }
  RolloutTotals downloadTotals() const { return totals_.downloadElements()[0]; }

 private:
  template <class Kernel>
  void launchStepKernel(int itemCount, const Batch& batch, int step, Random& random) const;
  // Returns the batch of both seats' observations.
  Batch beginTurns(int step, Random& random) const;
  void playTurns(int step, Random& random) const;

  Accelerator& accelerator_;
  DeviceArray<Position> startPositions_;
  DeviceArray<GameSetup> games_;
  DeviceArray<TurnRecord> turns_;
  DeviceArray<ActionRecord> actions_;
  DeviceArray<SampleSummary> samples_;
  DeviceArray<RolloutTotals> totals_;
  DeviceArray<RobotDeltas> fillDeltas_;
  DeviceArray<Successor> successors_;
  BatchStorage batch_;
  Rollout rollout_;
  bool hasStarted_ = false;
};

}  // namespace turf::gpu
