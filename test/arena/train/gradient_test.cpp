#include <gtest/gtest.h>

#include <cmath>

#include "arena/agents/fastest_kernel.hpp"
#include "arena/agents/weights_file.hpp"
#include "arena/train/advantages.hpp"
#include "arena/train/backpropagator.hpp"
#include "arena/train/loss.hpp"
#include "arena/train/quantizer.hpp"
#include "arena/train/self_play.hpp"
#include "maps/generator.hpp"
#include "test/support/board.hpp"

namespace turf {
namespace {

std::vector<TrainingSample> generateSamples(const Model& model) {
  Random random(5);
  return playEpisode(generateMap(3, League::kSmallMaps), Network(quantize(model)), nullptr, {}, false, random)
      .samples;
}

Model loadSubmittedModel() { return Model::fromQuantizedWeights(readWeights("")); }

double evaluateLoss(const Model& model, const TrainingSample& sample, const LossWeights& weights) {
  std::vector<float> gradients;
  return computeLoss(sample, Backpropagator(model).runForward(sample.observation), weights, gradients).loss;
}

// Compares the directional derivative in each layer with a central finite difference.
void expectGradientMatchesFiniteDifferences(const LossWeights& weights) {
  Random random(1);
  const NetworkArchitecture architecture = {16, 64, 3};
  Model model = Model::initializeRandom(architecture, random);
  for (float& parameter : model.getParameters()) parameter += 0.1F * (random.nextFloat() - 0.5F);
  const TrainingSample sample = generateSamples(model)[4];

  Model gradient(architecture);
  Backpropagator backpropagator(model);
  std::vector<float> gradients;
  computeLoss(sample, backpropagator.runForward(sample.observation), weights, gradients);
  backpropagator.runBackward(sample.observation, gradients, gradient);

  for (int layer = 0; layer < architecture.getLayerCount(); ++layer) {
    const int parameterCount = (architecture.getInputCount(layer) + 1) * architecture.getOutputCount(layer);
    Model plusModel = model;
    Model minusModel = model;
    double predictedChange = 0;
    for (int i = 0; i < parameterCount; ++i) {
      // Biased toward the gradient's sign, so that the loss change exceeds the rounding error.
      const float perturbation =
          1e-4F * (random.nextFloat() - 0.3F) * (gradient.getWeights(layer)[i] < 0 ? -1.F : 1.F);
      plusModel.getWeights(layer)[i] += perturbation;
      minusModel.getWeights(layer)[i] -= perturbation;
      predictedChange += 2 * perturbation * gradient.getWeights(layer)[i];
    }
    ASSERT_GT(predictedChange, 0) << "layer " << layer;
    EXPECT_NEAR((evaluateLoss(plusModel, sample, weights) - evaluateLoss(minusModel, sample, weights)) /
                    predictedChange,
                1, 0.02)
        << "layer " << layer;
  }
}

TEST(Gradient, AdvantageTermMatchesFiniteDifferences) { expectGradientMatchesFiniteDifferences({20, 0, 0}); }
TEST(Gradient, EntropyTermMatchesFiniteDifferences) { expectGradientMatchesFiniteDifferences({0, 1, 0}); }
TEST(Gradient, ValueTermMatchesFiniteDifferences) { expectGradientMatchesFiniteDifferences({0, 0, 1}); }
TEST(Gradient, ImitationTermMatchesFiniteDifferences) {
  expectGradientMatchesFiniteDifferences({0, 0, 0, 1});
}

TEST(Advantages, LocalAdvantageIgnoresDistantTiles) {
  const ValueEstimate before(Observation(parseBoard("8a . 8b")), {});
  ValueEstimate after = before;
  after.ownership[toCell(20, 5)] = 1;
  EXPECT_GT(computeLocalAdvantage(toCell(19, 5), before, after), 0);
  EXPECT_EQ(computeLocalAdvantage(toCell(3, 5), before, after), 0);
}

TEST(Advantages, UsesSeatSignAndSubtractsControlVariate) {
  const Observation observation(parseBoard("8a1 8 8b1"));
  const ValueEstimate drawEstimate(Observation(parseBoard("8a . 8b")), {});
  ValueEstimate winEstimate = drawEstimate;
  winEstimate.expectedOutcome = 1;
  ValueEstimate lossEstimate = drawEstimate;
  lossEstimate.expectedOutcome = -1;
  const SampledAction sampledAction = {Random(0), {{0, 1, kNoCell, true}}};
  std::vector<TrainingTurn> turns = {
      {{{observation, {sampledAction, sampledAction}}, {observation, {sampledAction, sampledAction}}},
       drawEstimate,
       drawEstimate}};
  computeAdvantages(turns[0], {winEstimate, lossEstimate}, {});
  computeLambdaReturns(turns, winEstimate, {});
  for (const int seat : {kMe, kOpponent}) {
    const TrainingSample& sample = turns[0].samples[seat];
    EXPECT_FLOAT_EQ(sample.actions[0].decisions[0].advantage, seat == kMe ? 1 : -1);
    EXPECT_FLOAT_EQ(sample.actions[1].decisions[0].advantage, seat == kMe ? -1 : 1);
    EXPECT_FLOAT_EQ(sample.outcomeTarget, 0);
  }
}

void expectInferenceNearFloatPass(const WeightBytes& weights, double maxRelativeError) {
  const Model model = Model::fromQuantizedWeights(weights);
  const Network network(weights);
  Backpropagator backpropagator(model);
  const std::vector<TrainingSample> samples = generateSamples(model);
  ASSERT_GT(samples.size(), 10U);
  for (const TrainingSample& sample : samples) {
    const std::vector<float> quantizedOutputs = network.evaluate(sample.observation);
    const std::vector<float>& floatOutputs = backpropagator.runForward(sample.observation);
    ASSERT_EQ(quantizedOutputs.size(), floatOutputs.size());
    double squaredErrorSum = 0;
    double squaredOutputSum = 0;
    for (size_t i = 0; i < floatOutputs.size(); ++i) {
      squaredErrorSum += std::pow(quantizedOutputs[i] - floatOutputs[i], 2);
      squaredOutputSum += std::pow(floatOutputs[i], 2);
    }
    EXPECT_LT(std::sqrt(squaredErrorSum / squaredOutputSum), maxRelativeError)
        << "turn " << sample.observation.state.turn;
  }
}

TEST(Inference, MatchesFloatForwardPassWith16BitActivations) {
  // ByteLayer declines 8-bit weights.
  expectInferenceNearFloatPass(quantize(loadSubmittedModel()), 0.02);
}

TEST(Inference, MatchesFloatForwardPassWith8BitActivations) {
  expectInferenceNearFloatPass(readWeights(""), 0.05);
}

TEST(Inference, IsIdenticalAcrossKernels) {
  if (selectFastestKernel() == applyLayer) GTEST_SKIP() << "the CPU or build lacks AVX-512 VNNI support";
  Random random(3);
  const Observation observation(generateMap(11));
  for (const WeightBytes& bytes : {readWeights(""), quantize(Model::initializeRandom({16, 80, 2}, random))}) {
    EXPECT_EQ(Network(bytes, selectFastestKernel()).evaluate(observation),
              Network(bytes).evaluate(observation));
  }
}

TEST(Model, PreservesOutputsInLargerArchitecture) {
  const Model smallModel = loadSubmittedModel();
  Random random(2);
  Model largeModel = Model::initializeRandom(
      {smallModel.getArchitecture().trunkChannels + 16, smallModel.getArchitecture().hiddenChannels + 32,
       smallModel.getArchitecture().blockCount + 1},
      random);
  largeModel.loadQuantizedWeights(readWeights(""));
  const Observation observation(generateMap(11));
  const std::vector<float> before = Backpropagator(smallModel).runForward(observation);
  const std::vector<float> after = Backpropagator(largeModel).runForward(observation);
  for (size_t i = 0; i < before.size(); ++i) ASSERT_NEAR(after[i], before[i], 2e-3);
  EXPECT_THROW(Model({16, 16, 1}).loadQuantizedWeights(readWeights("")), std::invalid_argument);
}

}  // namespace
}  // namespace turf
