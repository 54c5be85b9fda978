#include "arena/train/quantizer.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "arena/agents/weights_file.hpp"
#include "arena/train/backpropagator.hpp"
#include "arena/train/calibration.hpp"
#include "arena/train/cpu_backend.hpp"
#include "arena/train/trainer.hpp"
#include "bot/network/features.hpp"
#include "maps/generator.hpp"
#include "test/support/weights.hpp"

namespace turf {
namespace {

Checkpoint trainOneIteration(int featureMask) {
  TrainingConfig config;
  config.blockCount = 1;
  config.gamesPerIteration = 4;
  config.batchSize = 16;
  config.actionSampleCount = 2;
  config.featureMask = featureMask;
  Checkpoint checkpoint(config);
  IterationMetrics metrics;
  Trainer(checkpoint, createCpuBackend(checkpoint, 1)).runIteration(metrics);
  return checkpoint;
}

// Both passes use floating point, so the error comes from weight quantization alone.
double computeSquaredError(const Model& floatModel, const WeightBytes& bytes) {
  const Model quantizedModel = Model::fromQuantizedWeights(bytes);
  double total = 0;
  for (int seed = 1; seed <= 4; ++seed) {
    const Observation observation(generateMap(seed, League::kSmallMaps));
    const std::vector<float> expected = Backpropagator(floatModel).runForward(observation);
    const std::vector<float> actual = Backpropagator(quantizedModel).runForward(observation);
    for (size_t i = 0; i < actual.size(); ++i) total += std::pow(actual[i] - expected[i], 2);
  }
  return total;
}

TEST(Quantizer, ReducesErrorWithCovariances) {
  // A trained network: in a new one, the error comes mostly from the biases, which GPTQ cannot compensate.
  const Model model = Model::fromQuantizedWeights(readWeights(""));
  constexpr int kMaxLevel = 15;
  EXPECT_LT(computeSquaredError(model, quantize(model, calibrateQuantizer(model, 1), kMaxLevel)),
            0.6 * computeSquaredError(model, quantize(model, {}, kMaxLevel)));
}

TEST(Quantizer, ExportsTheConfiguredBitCount) {
  Checkpoint checkpoint = trainOneIteration(0);
  checkpoint.config.weightBitCount = 6;
  EXPECT_EQ(findMaxLevel(exportNetwork(checkpoint)), 31);
}

TEST(Quantizer, KeepsMaskedWeightsZero) {
  const Checkpoint checkpoint = trainOneIteration(2);
  const Model quantizedModel =
      Model::fromQuantizedWeights(quantize(checkpoint.model, checkpoint.optimizerState));
  const int trunkChannels = checkpoint.config.trunkChannels;
  for (int i = kDefenseFeatureOffset * trunkChannels; i < kEconomyFeatureOffset * trunkChannels; ++i)
    ASSERT_EQ(quantizedModel.getWeights(0)[i], 0);
}

}  // namespace
}  // namespace turf
