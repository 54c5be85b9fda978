#include "arena/train/gpu/self_play_runner.hpp"

namespace turf::gpu {

SelfPlayRunner::SelfPlayRunner(Accelerator& accelerator, int gameCount, int actionCount)
    : accelerator_(accelerator),
      startPositions_(accelerator, gameCount),
      games_(accelerator, gameCount),
      turns_(accelerator, (kRolloutTurnCount + 1) * gameCount),
      actions_(accelerator, kRolloutTurnCount * gameCount * kSeatCount * actionCount),
      samples_(accelerator, kRolloutTurnCount * gameCount * kSeatCount),
      totals_(accelerator, 1),
      fillDeltas_(accelerator, gameCount * kSeatCount),
      successors_(accelerator, gameCount * actionCount),
      // There are at least as many successors as seats.
      batch_(accelerator, gameCount * actionCount, successors_.getSize() * kMaxTiles),
      rollout_{.gameCount = gameCount,
               .actionCount = actionCount,
               .settings = {},
               .startPositions = startPositions_.getData(),
               .games = games_.getData(),
               .turns = turns_.getData(),
               .actions = actions_.getData(),
               .samples = samples_.getData(),
               .totals = totals_.getData(),
               .fillDeltas = fillDeltas_.getData(),
               .successors = successors_.getData()} {}

template <class Kernel>
void SelfPlayRunner::launchStepKernel(int itemCount, const Batch& batch, int step, Random& random) const {
  accelerator_.launchKernel(Kernel{{rollout_, batch, step, static_cast<uint32_t>(random.nextUint64())}},
                            itemCount);
}

Batch SelfPlayRunner::beginTurns(int step, Random& random) const {
  const Batch batch = batch_.resetBatch();
  launchStepKernel<ObserveGames>(rollout_.gameCount * kSeatCount, batch, step, random);
  accelerator_.runInference(kActorNetwork, batch, kMainQueue);
  if (rollout_.settings.opponentFraction > 0)
    accelerator_.runInference(kOpponentNetwork, batch, kOpponentQueue);
  launchStepKernel<BeginTurns>(rollout_.gameCount, batch, step, random);
  return batch;
}

void SelfPlayRunner::playTurns(int step, Random& random) const {
  const int successorCount = rollout_.gameCount * rollout_.actionCount;
  launchStepKernel<SampleActions>(successorCount, beginTurns(step, random), step, random);
  const Batch batch = batch_.resetBatch();
  launchStepKernel<ObserveSuccessors>(successorCount, batch, step, random);
  accelerator_.runInference(kActorNetwork, batch, kMainQueue);
  launchStepKernel<EstimateSuccessors>(successorCount, batch, step, random);
  launchStepKernel<FinishTurns>(rollout_.gameCount, batch, step, random);
  if (!rollout_.settings.isDistilling)
    launchStepKernel<ComputeAdvantages>(successorCount * kSeatCount, batch, step, random);
}

void SelfPlayRunner::playRound(const RolloutSettings& settings, Random& random) {
  rollout_.settings = settings;
  totals_.clearElements();
  if (std::exchange(hasStarted_, true)) {
    launchStepKernel<ContinueGames>(rollout_.gameCount, {}, 0, random);
  } else {
    launchStepKernel<StartGames>(rollout_.gameCount, {}, 0, random);
  }
  for (int step = 0; step < kRolloutTurnCount; ++step) playTurns(step, random);
  // The returns bootstrap from these values.
  beginTurns(kRolloutTurnCount, random);
  launchStepKernel<ComputeReturns>(rollout_.gameCount, {}, 0, random);
  launchStepKernel<SummarizeSamples>(rollout_.getSampleCount(), {}, 0, random);
}

}  // namespace turf::gpu
