#include "bot/network/byte_layer.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "bot/network/layout.hpp"
#include "engine/random.hpp"

namespace turf {
namespace {

constexpr int kChannelCount = 64;
constexpr int kRowCount = 2 * kRowBlockSize;

Layer createRandomLayer(int maxWeight, Random& random) {
  Layer layer = {kChannelCount, kChannelCount, {}, {}, {}};
  for (int index = 0; index < kChannelCount * kChannelCount; ++index) {
    layer.weights.push_back(static_cast<int16_t>(random.nextInt(2 * maxWeight + 1) - maxWeight));
  }
  for (int output = 0; output < kChannelCount; ++output) {
    layer.quantizationScales.push_back(0.005F + 0.015F * random.nextFloat());
    layer.biases.push_back(static_cast<int16_t>(random.nextInt(kActivationScale)));
  }
  return layer;
}

// The error's norm, relative to the norm of applyLayer's result.
double computeRelativeError(const Layer& layer, bool isInputSigned, Epilogue epilogue,
                            const std::vector<int16_t>& inputs) {
  std::vector<int16_t> expected(inputs.size(), 100);
  std::vector<int16_t> actual = expected;
  applyLayer(layer, epilogue, inputs.data(), expected.data(), kRowCount);
  EXPECT_TRUE(ByteLayer(layer, isInputSigned, kChannelCount)
                  .tryApply(layer.biases.data(), epilogue, inputs.data(), actual.data(), kRowCount));
  double squaredError = 0;
  double squaredNorm = 0;
  for (size_t index = 0; index < inputs.size(); ++index) {
    squaredError += std::pow(actual[index] - expected[index], 2);
    squaredNorm += std::pow(expected[index], 2);
  }
  return std::sqrt(squaredError / squaredNorm);
}

TEST(ByteLayer, ApproximatesThe16BitKernel) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const bool isInputSigned = trial % 2 == 0;
    const int maxInput = 1 + random.nextInt(1000);
    std::vector<int16_t> inputs(size_t{kRowCount} * kChannelCount);
    for (int16_t& input : inputs)
      input = static_cast<int16_t>(random.nextInt(maxInput) - (isInputSigned ? maxInput / 2 : 0));
    EXPECT_LT(computeRelativeError(createRandomLayer(25, random), isInputSigned,
                                   static_cast<Epilogue>(trial % 3), inputs),
              0.02)
        << trial;
  }
}

TEST(ByteLayer, DoesNotOverflowOnInputsParallelToWeights) {
  Random random(2);
  Layer layer = createRandomLayer(1, random);
  std::ranges::fill(layer.weights, 24);
  for (int16_t input = 1; input < 500; ++input) {
    const std::vector<int16_t> inputs(size_t{kRowCount} * kChannelCount, input);
    EXPECT_LT(computeRelativeError(layer, false, Epilogue::kStore, inputs), 0.03) << input;
  }
}

// Inputs this small are not scaled, so only the outputs are rounded.
TEST(ByteLayer, MatchesThe16BitKernelOnTheCoveredInputs) {
  constexpr int kCoveredCount = kChannelCount - kLaneCount;
  Random random(4);
  const Layer layer = createRandomLayer(25, random);
  std::vector<int16_t> inputs(size_t{kRowCount} * kChannelCount);
  std::vector<int16_t> coveredInputs(inputs.size());
  for (size_t index = 0; index < inputs.size(); ++index) {
    inputs[index] = static_cast<int16_t>(random.nextInt(30));
    if (index % kChannelCount < kCoveredCount) coveredInputs[index] = inputs[index];
  }
  std::vector<int16_t> expected(inputs.size());
  std::vector<int16_t> actual(inputs.size());
  applyLayer(layer, Epilogue::kStore, coveredInputs.data(), expected.data(), kRowCount);
  ASSERT_TRUE(ByteLayer(layer, false, kCoveredCount)
                  .tryApply(layer.biases.data(), Epilogue::kStore, inputs.data(), actual.data(), kRowCount));
  for (size_t index = 0; index < inputs.size(); ++index)
    EXPECT_NEAR(actual[index], expected[index], 1) << index;
}

TEST(ByteLayer, DeclinesWeightsAndInputsOutOfRange) {
  Random random(3);
  const auto isApplied = [&](int maxWeight, int16_t input) {
    const Layer layer = createRandomLayer(maxWeight, random);
    const std::vector<int16_t> inputs(size_t{kRowCount} * kChannelCount, input);
    std::vector<int16_t> outputs(inputs.size());
    return ByteLayer(layer, true, kChannelCount)
        .tryApply(layer.biases.data(), Epilogue::kStore, inputs.data(), outputs.data(), kRowCount);
  };
  EXPECT_TRUE(isApplied(25, kActivationScale));
  EXPECT_FALSE(isApplied(INT8_MAX, kActivationScale));
  EXPECT_FALSE(isApplied(25, INT16_MIN));
}

}  // namespace
}  // namespace turf
