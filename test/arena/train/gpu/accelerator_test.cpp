// Compares the device code with the bot's and the CPU back end's: on the host, and on a GPU if there is one.
#include <gmock/gmock.h>

#include <cstring>
#include <ranges>

#include "arena/agents/weights_file.hpp"
#include "arena/train/backpropagator.hpp"
#include "arena/train/cpu_backend.hpp"
#include "arena/train/gpu/gpu_backend.hpp"
#include "arena/train/quantizer.hpp"
#include "arena/train/trainer.hpp"
#include "engine/resolver.hpp"
#include "test/arena/train/gpu/host_accelerator.hpp"
#include "test/arena/train/gpu/recorded_round.hpp"

namespace turf::gpu {
namespace {

constexpr RolloutSettings kPlainSettings = {0, 0, 0, 1, 0.8F, 0.5F, 0.3F, false, false};

Model loadBaselineModel() {
  return Model::fromQuantizedWeights(readWeights("arena/agents/baseline_networks/2.net"));
}

// The norm of the difference, relative to that of `expected`.
double computeRelativeError(const std::vector<float>& actual, const std::vector<float>& expected) {
  double squaredError = 0;
  double squaredNorm = 0;
  for (const auto [actualValue, expectedValue] : std::views::zip(actual, expected)) {
    squaredError += (actualValue - expectedValue) * (actualValue - expectedValue);
    squaredNorm += expectedValue * expectedValue;
  }
  return std::sqrt(squaredError / squaredNorm);
}

ValueEstimate estimateValue(const Model& model, const State& view) {
  const Observation observation(view);
  return {observation, observation.getTileCount() > 0 ? Backpropagator(model).runForward(observation)
                                                      : std::vector<float>()};
}

TrainingConfig createTinyConfig() {
  return {.trunkChannels = 16,
          .hiddenChannels = 32,
          .blockCount = 1,
          .gamesPerIteration = 6,
          .batchSize = 48,
          .learningRate = 0.01F,
          .actionSampleCount = 2};
}

class AcceleratorTest : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    try {
      accelerator_ = GetParam() == "host" ? createHostAccelerator() : loadCudaAccelerator();
    } catch (const std::runtime_error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  // Observes every sample of `samples` into one batch.
  BatchArguments observeSamples(const RecordedRound& round, const std::vector<WeightedSample>& samples) {
    batchStorage_.emplace(*accelerator_, samples.size(), samples.size() * kMaxTiles);
    deviceSamples_.emplace(*accelerator_, samples.size()).uploadElements(samples);
    const BatchArguments arguments = {round.getDeviceRollout(), batchStorage_->resetBatch(),
                                      deviceSamples_->getData()};
    accelerator_->launchKernel(ObserveSamples{arguments}, static_cast<int>(samples.size()));
    return arguments;
  }

  void expectGradientMatches(const RecordedRound& round, const Model& model, const LossWeights& lossWeights) {
    constexpr int kSampleStep = 3;
    Model expected(model.getArchitecture());
    Backpropagator backpropagator(model);
    std::vector<WeightedSample> samples;
    int rowCount = 0;
    for (int index = 0; index < round.getRollout().getSampleCount(); index += kSampleStep) {
      const std::optional<TrainingSample> sample = round.convertSample(index);
      if (!sample) continue;
      std::vector<float> gradients;
      computeLoss(*sample, backpropagator.runForward(sample->observation), lossWeights, gradients);
      backpropagator.runBackward(sample->observation, gradients, expected);
      samples.push_back({index, 1 / ComputeOutputGradients::kLossScale});
      rowCount += sample->observation.getTileCount();
    }
    const BatchArguments arguments = observeSamples(round, samples);
    const DeviceArray<float> outputGradients(*accelerator_, rowCount * kOutputCount);
    const DeviceArray<float> gradient(*accelerator_, model.getParameters().size());
    loadModel(*accelerator_, kLearnerNetwork, model);
    accelerator_->runForward(arguments.batch, rowCount);
    accelerator_->launchKernel(
        ComputeOutputGradients{arguments, lossWeights, outputGradients.getData(), nullptr},
        static_cast<int>(samples.size()) * (arguments.rollout.actionCount + 1));
    accelerator_->runBackward(arguments.batch, outputGradients.getData(), gradient.getData());
    // In 16 bits, some activations fall on the other side of a ReLU or of a maximum.
    EXPECT_LT(computeRelativeError(gradient.downloadElements(), expected.getParameters()),
              GetParam() == "host" ? 0.01 : 0.08);
  }

  IterationMetrics runRounds(Checkpoint& checkpoint, int roundCount, bool isOnAccelerator = true) {
    Trainer trainer(checkpoint, isOnAccelerator ? createGpuBackend(accelerator_, checkpoint, 1)
                                                : createCpuBackend(checkpoint, 1));
    IterationMetrics metrics;
    for (int round = 0; round < roundCount; ++round) trainer.runIteration(metrics);
    return metrics;
  }

  std::shared_ptr<Accelerator> accelerator_;
  std::optional<BatchStorage> batchStorage_;
  std::optional<DeviceArray<WeightedSample>> deviceSamples_;
};

TEST_P(AcceleratorTest, PlaysAndObservesAsTheBotDoes) {
  const Model model = loadBaselineModel();
  const RecordedRound round(*accelerator_, model, 32, 2, kPlainSettings);
  const Rollout& rollout = round.getRollout();
  std::vector<WeightedSample> samples;
  samples.reserve(rollout.getSampleCount());
  for (int index = 0; index < rollout.getSampleCount(); ++index) samples.push_back({index, 1});
  const Batch batch = observeSamples(round, samples).batch;
  const std::vector<ObservationHeader> headers = downloadArray(*accelerator_, batch.headers, samples.size());
  const std::vector<Half> features =
      downloadArray(*accelerator_, batch.features,
                    downloadArray(*accelerator_, batch.counters, 1)[0].rowCount * kFeatureStride);

  int differingTurnCount = 0;
  for (int index = 0; index < rollout.getSampleCount(); ++index) {
    const TurnRecord& turn = rollout.turns[index / kSeatCount];
    State state = convertPosition(turn.position);
    Observation observation(state.toPerspective(index % kSeatCount));
    observation.planFillOrders();
    ASSERT_EQ(headers[index].tileCount, observation.getTileCount());
    ASSERT_EQ(turn.matterBudgets[index % kSeatCount], observation.matterBudget);
    for (int i = 0; i < observation.getTileCount() * kFeatureCount; ++i) {
      const Half feature =
          features[(headers[index].firstRow + i / kFeatureCount) * kFeatureStride + i % kFeatureCount];
      // Fused multiply-adds can change the rounding.
      if (std::abs(static_cast<float>(feature) * kActivationScale - observation.features[i]) > 1)
        FAIL() << "feature " << i % kFeatureCount << " of sample " << index;
    }
    if (index % kSeatCount != kMe || turn.isLast) continue;
    resolveAndApplyOrders(state, round.getOrders(index, 0), round.getOrders(index + 1, 0));
    const State next = convertPosition(rollout.turns[index / kSeatCount + rollout.gameCount].position);
    differingTurnCount += std::memcmp(&state, &next, sizeof state) != 0;
  }
  // See TurnSampler::findDetourStep.
  EXPECT_LE(differingTurnCount, 3);
}

TEST_P(AcceleratorTest, ProbabilitiesAndValuesMatchTheFloatNetwork) {
  const Model model = loadBaselineModel();
  const RecordedRound round(*accelerator_, model, 6, 2, kPlainSettings);
  const Rollout& rollout = round.getRollout();
  int convertedCount = 0;
  for (int index = 0; index < rollout.getSampleCount(); ++index) {
    const TurnRecord& turn = rollout.turns[index / kSeatCount];
    const State state = convertPosition(turn.position);
    EXPECT_NEAR(turn.value.getUtility(),
                (estimateValue(model, state).getUtility() -
                 estimateValue(model, state.toPerspective(kOpponent)).getUtility()) /
                    2,
                0.01);
    const std::optional<TrainingSample> sample = round.convertSample(index);
    if (!sample) continue;
    ++convertedCount;
    std::vector<float> gradients;
    const LossMetrics metrics =
        computeLoss(*sample, Backpropagator(model).runForward(sample->observation), {0, 0, 0}, gradients);
    EXPECT_LT(metrics.klDivergence, 1e-3) << index;
  }
  EXPECT_GT(convertedCount, rollout.getSampleCount() * 3 / 4);
}

TEST_P(AcceleratorTest, AdvantagesAndTargetsMatchTheCpuBackend) {
  const Model model = loadBaselineModel();
  const RecordedRound round(*accelerator_, model, 6, 2, kPlainSettings);
  const Rollout& rollout = round.getRollout();
  const TrainingConfig config = {.tdLambda = kPlainSettings.tdLambda,
                                 .returnAdvantageWeight = kPlainSettings.returnAdvantageWeight,
                                 .localAdvantageWeight = kPlainSettings.localAdvantageWeight};
  std::vector<float> actual;
  std::vector<float> expected;
  for (int game = 0; game < rollout.gameCount; ++game) {
    std::vector<TrainingTurn> turns;
    ValueEstimate finalEstimate = convertValue(rollout.getTurn(kRolloutTurnCount, game).value);
    for (int step = 0; step < kRolloutTurnCount; ++step) {
      const TurnRecord& record = rollout.getTurn(step, game);
      const int sample = rollout.getSampleIndex(step, game, kMe);
      TrainingTurn& turn = turns.emplace_back(TrainingTurn{{}, convertValue(record.value), finalEstimate});
      std::vector<ValueEstimate> successorEstimates;
      for (int action = 0; action < rollout.actionCount; ++action) {
        State state = convertPosition(record.position);
        resolveAndApplyOrders(state, round.getOrders(sample, action), round.getOrders(sample + 1, action));
        successorEstimates.push_back(estimateValue(model, state));
      }
      for (int seat = 0; seat < kSeatCount; ++seat)
        turn.samples.push_back(round.convertWithoutAdvantages(sample + seat));
      computeAdvantages(turn, successorEstimates, config);
      if (!record.isLast) continue;
      finalEstimate = successorEstimates[0];
      break;
    }
    computeLambdaReturns(turns, finalEstimate, config);
    for (const auto& [step, turn] : std::views::enumerate(turns)) {
      actual.push_back(rollout.getTurn(step, game).target.getOutcome());
      expected.push_back(turn.samples[kMe].outcomeTarget);
      for (int seat = 0; seat < kSeatCount; ++seat) {
        for (const auto& [index, action] : std::views::enumerate(turn.samples[seat].actions)) {
          const ActionRecord& record = rollout.getActions(rollout.getSampleIndex(step, game, seat))[index];
          actual.append_range(std::span(record.advantages, record.decisionCount));
          expected.append_range(action.decisions | std::views::transform(&Decision::advantage));
        }
      }
    }
  }
  EXPECT_LT(computeRelativeError(actual, expected), 0.03);
}

TEST_P(AcceleratorTest, GradientsMatchTheCpuBackend) {
  const Model baseline = loadBaselineModel();
  const RecordedRound round(*accelerator_, baseline, 4, 2, kPlainSettings);
  for (const LossWeights& weights : {LossWeights{10, 0, 0}, LossWeights{0, 1, 0}, LossWeights{0, 0, 1}})
    expectGradientMatches(round, baseline, weights);
  // The wide kernels, with padding.
  Random random(1);
  expectGradientMatches(round, Model::initializeRandom({80, 128, 3}, random), {0, 0, 1, 1});
}

TEST_P(AcceleratorTest, OptimizerStepMatchesTheHosts) {
  Random random(1);
  const NetworkArchitecture architecture = {32, 32, 2};
  Model model = Model::initializeRandom(architecture, random);
  OptimizerState state;
  for (int step = 0; step < 3; ++step)
    applySoapStep(model, Model::initializeRandom(architecture, random), 1, state);
  const Model gradient = Model::initializeRandom(architecture, random);
  const auto uploadFloats = [&](const std::vector<float>& values) {
    DeviceArray<float> array(*accelerator_, values.size());
    array.uploadElements(values);
    return array;
  };
  const std::array arrays = {
      uploadFloats(model.getParameters()), uploadFloats(gradient.getParameters()), uploadFloats(state.values),
      DeviceArray<float>(*accelerator_, kSoapWorkspaceFactor * model.getParameters().size())};
  const SoapStep step(*accelerator_, architecture,
                      {arrays[0].getData(), arrays[1].getData(), arrays[2].getData(), arrays[3].getData()});
  step.accumulateCovariances();
  step.updateParameters(1, state.stepCount + 1);
  applySoapStep(model, gradient, 1, state);
  EXPECT_LT(computeRelativeError(arrays[0].downloadElements(), model.getParameters()), 1e-3);
  EXPECT_LT(computeRelativeError(arrays[2].downloadElements(), state.values), 1e-5);
}

TEST_P(AcceleratorTest, SearchedTurnsPlayTheBestCandidateAndAreNotTrainedOn) {
  RolloutSettings settings = kPlainSettings;
  settings.searchedTurnFraction = 1;
  const RecordedRound round(*accelerator_, loadBaselineModel(), 2, 4, settings);
  const Rollout& rollout = round.getRollout();
  float totalGain = 0;
  for (const TurnRecord& turn : std::span(rollout.turns, kRolloutTurnCount * rollout.gameCount)) {
    const float gain = static_cast<float>(1 - 2 * turn.searchingSeat) *
                       (turn.playedValue.getUtility() - turn.meanValue.getUtility());
    EXPECT_GT(gain, -1e-3);
    totalGain += gain;
  }
  EXPECT_GT(totalGain, 0.5);
  EXPECT_THAT(std::span(rollout.samples, rollout.getSampleCount()),
              testing::Each(testing::Field(&SampleSummary::tileCount, 0)));
}

TEST_P(AcceleratorTest, DistillsOnEitherBackendAndResumesOnTheOther) {
  for (const bool isFirstOnAccelerator : {true, false}) {
    Checkpoint checkpoint(createTinyConfig());
    checkpoint.teacher = quantize(loadBaselineModel());
    const auto getDivergence = [](const IterationMetrics& metrics) {
      return metrics.loss.klDivergence / metrics.loss.decisionCount;
    };
    const double initialDivergence = getDivergence(runRounds(checkpoint, 1, isFirstOnAccelerator));
    runRounds(checkpoint, 12, isFirstOnAccelerator);
    Checkpoint resumed = decodeCheckpoint(encodeCheckpoint(checkpoint), "checkpoint");
    EXPECT_LT(getDivergence(runRounds(resumed, 2, !isFirstOnAccelerator)), 0.8 * initialDivergence);
    EXPECT_GT(resumed.optimizerState.stepCount, checkpoint.optimizerState.stepCount);
  }
}

TEST_P(AcceleratorTest, TrainsOnlyOneSeatAgainstATargetAndKeepsFeaturesMasked) {
  Checkpoint checkpoint(createTinyConfig());
  checkpoint.targetBot = "@turf:search=0,weights=arena/agents/baseline_networks/1.net";
  checkpoint.config.featureMask = 8;
  ASSERT_EQ(findUnsupportedSetting(checkpoint), "");
  runRounds(checkpoint, 2);
  EXPECT_EQ(checkpoint.sampleCount, 2 * kRolloutTurnCount * checkpoint.config.gamesPerIteration);
  EXPECT_EQ(checkpoint.model.getBiases(0)[-1], 0);
  EXPECT_NE(checkpoint.model.getBiases(0)[0], 0);
}

INSTANTIATE_TEST_SUITE_P(Devices, AcceleratorTest, testing::Values("host", "cuda"),
                         [](const auto& test) { return test.param; });

TEST(GpuBackend, NamesUnsupportedSettings) {
  Checkpoint checkpoint(createTinyConfig());
  checkpoint.targetBot = "@planner";
  EXPECT_THAT(findUnsupportedSetting(checkpoint), testing::HasSubstr("--against"));
  EXPECT_THAT(findUnsupportedSetting(Checkpoint({.trunkChannels = 144})),
              testing::HasSubstr("at most 128 channels, got 144"));
}

}  // namespace
}  // namespace turf::gpu
