#include "arena/train/gpu/learner.hpp"

#include "arena/train/feature_mask.hpp"
#include "arena/train/importance_sampling.hpp"
#include "arena/train/schedule.hpp"

namespace turf::gpu {

Learner::Learner(Accelerator& accelerator, Checkpoint& checkpoint, int threadCount)
    : accelerator_(accelerator),
      checkpoint_(checkpoint),
      threadCount_(threadCount),
      parameters_(accelerator, checkpoint.model.getParameters().size()),
      gradient_(accelerator, parameters_.getSize()),
      optimizerState_(accelerator, checkpoint.optimizerState.values.size()),
      optimizerWorkspace_(accelerator, kSoapWorkspaceFactor * parameters_.getSize()),
      samples_(accelerator, kRolloutTurnCount * checkpoint.config.gamesPerIteration * kSeatCount),
      totals_(accelerator, 1),
      squaredNorms_(accelerator, 1) {}

void Learner::computeGradient(const Rollout& rollout, const BatchRange& range,
                              const LossWeights& lossWeights) {
  if (!batchMemory_ || batchMemory_->capacity < range.sampleCount ||
      batchMemory_->rowCapacity < range.rowCount) {
    batchMemory_.reset();
    batchMemory_ = {2 * range.sampleCount, 2 * range.rowCount,
                    BatchStorage(accelerator_, 2 * range.sampleCount, 2 * range.rowCount),
                    DeviceArray<float>(accelerator_, size_t{2} * range.rowCount * kOutputCount)};
  }
  const BatchArguments arguments = {rollout, batchMemory_->storage.resetBatch(),
                                    samples_.getData() + range.firstSample};
  float* const outputGradients = batchMemory_->outputGradients.getData();
  batchMemory_->outputGradients.clearElements(0, static_cast<size_t>(range.rowCount) * kOutputCount);
  accelerator_.loadNetwork(kLearnerNetwork, checkpoint_.model.getArchitecture(), parameters_.getData());
  accelerator_.launchKernel(ObserveSamples{arguments}, range.sampleCount);
  accelerator_.runForward(arguments.batch, range.rowCount);
  accelerator_.launchKernel(
      ComputeOutputGradients{arguments, lossWeights, outputGradients, totals_.getData()},
      range.sampleCount * (rollout.actionCount + 1));
  accelerator_.runBackward(arguments.batch, outputGradients, gradient_.getData());
}

void Learner::applyGradient(float scale, float* squaredNorm) {
  // Until the covariances have converged, the bases are updated as often as on the CPU. Later, the back end
  // updates them once a round, while the device plays.
  constexpr int kFrequentUpdateStepCount = 256;
  const GradientArguments arguments = {gradient_.getData(), static_cast<int>(gradient_.getSize()),
                                       squaredNorm};
  accelerator_.launchKernel(NormalizeGradient{arguments, scale}, countItems(arguments.parameterCount));
  accelerator_.launchKernel(ClipGradient{arguments, maxGradientNorm_}, countItems(arguments.parameterCount));

  const NetworkArchitecture& architecture = checkpoint_.model.getArchitecture();
  OptimizerState& state = checkpoint_.optimizerState;
  const SoapStep step(
      accelerator_, architecture,
      {parameters_.getData(), gradient_.getData(), optimizerState_.getData(), optimizerWorkspace_.getData()});
  step.accumulateCovariances();
  if (state.stepCount < kFrequentUpdateStepCount && state.stepCount % kBasisUpdateInterval == 0) {
    state.values = optimizerState_.downloadElements();
    updateEigenbases(architecture, state, threadCount_);
    optimizerState_.uploadElements(state.values);
  }
  step.updateParameters(computeLearningRate(checkpoint_), state.stepCount + 1);
  ++state.stepCount;
  for (const auto& [begin, end] : listMaskedWeights(checkpoint_.config))
    parameters_.clearElements(begin, end);
}

RoundResult Learner::trainOnRollout(const Rollout& rollout, const std::vector<SampleSummary>& summaries,
                                    Random& random) {
  // Relative to the previous round's mean. It bounds the effect of a 16-bit overflow.
  constexpr float kClippingFactor = 2;
  std::vector<int> sampleIndices;
  std::vector<SampleError> errors;
  for (size_t index = 0; index < summaries.size(); ++index) {
    if (summaries[index].tileCount == 0) continue;
    sampleIndices.push_back(static_cast<int>(index));
    errors.push_back(summaries[index].error);
  }
  EpochPlan plan = planEpoch(errors, checkpoint_, random);
  for (WeightedSample& sample : plan.samples) sample.index = sampleIndices[sample.index];
  samples_.uploadElements(plan.samples);
  parameters_.uploadElements(checkpoint_.model.getParameters());
  optimizerState_.uploadElements(checkpoint_.optimizerState.values);
  totals_.clearElements();
  if (squaredNorms_.getSize() < plan.batchCount) squaredNorms_ = {accelerator_, 2 * plan.batchCount};
  squaredNorms_.clearElements();

  for (size_t batchIndex = 0; batchIndex < plan.batchCount; ++batchIndex) {
    const std::span<const WeightedSample> samples = plan.getBatch(batchIndex);
    BatchRange range = {static_cast<int>(samples.data() - plan.samples.data()),
                        static_cast<int>(samples.size()), 0};
    for (const WeightedSample& sample : samples) range.rowCount += summaries[sample.index].tileCount;
    if (samples.empty()) continue;
    computeGradient(rollout, range, plan.lossWeights);
    applyGradient(plan.gradientScale / ComputeOutputGradients::kLossScale,
                  squaredNorms_.getData() + batchIndex);
  }

  checkpoint_.model.getParameters() = parameters_.downloadElements();
  checkpoint_.optimizerState.values = optimizerState_.downloadElements();
  float normSum = 0;
  for (const float squaredNorm : squaredNorms_.downloadElements()) normSum += std::sqrt(squaredNorm);
  if (normSum > 0) maxGradientNorm_ = kClippingFactor * normSum / static_cast<float>(plan.batchCount);
  const PolicyTotals totals = totals_.downloadElements()[0];
  return {static_cast<int64_t>(errors.size()),
          {{0, totals.decisionCount, totals.entropy, totals.klDivergence}}};
}

}  // namespace turf::gpu
