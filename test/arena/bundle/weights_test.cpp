#include "bot/network/weights.hpp"

#include <gtest/gtest.h>

#include "arena/agents/weights_file.hpp"
#include "arena/bundle/bundle.hpp"
#include "arena/bundle/weights_fitting.hpp"
#include "arena/bundle/weights_source.hpp"
#include "arena/train/quantizer.hpp"
#include "test/support/files.hpp"
#include "test/support/weights.hpp"

namespace turf {
namespace {

WeightBytes createRandomWeights(int blockCount, int maxLevel, Random& random) {
  return quantize(Model::initializeRandom({kLaneCount, kLaneCount, blockCount}, random), {}, maxLevel);
}

TEST(PackedWeights, RoundTripAtEveryPrecision) {
  Random random(1);
  for (int maxLevel = 1; maxLevel <= kDefaultMaxLevel; maxLevel += 9) {
    const WeightBytes weights = createRandomWeights(1 + random.nextInt(3), maxLevel, random);
    EXPECT_EQ(unpackWeights(packWeights(weights)), weights) << maxLevel;
  }
}

TEST(PackedWeights, RoundTripWithExtremeProbabilities) {
  Random random(2);
  WeightBytes weights = createRandomWeights(20, 1, random);
  for (const uint8_t byte : {0, UINT8_MAX}) {
    std::fill(weights.begin() + kWeightsHeaderSize, weights.end(), byte);
    weights.back() = ~byte;
    EXPECT_EQ(unpackWeights(packWeights(weights)), weights);
  }
}

TEST(PackedWeights, CommittedSourceIsTheEncodersOutput) {
  EXPECT_TRUE(formatWeightsSource(readWeights("")) == readFile(kWeightsSourcePath));
}

TEST(WeightsFitting, RequantizesOnlyANetworkThatDoesNotFit) {
  Random random(3);
  const WeightBytes weights = quantize(Model::initializeRandom({4 * kLaneCount, 4 * kLaneCount, 2}, random));
  Sources sources = {
      {"bot/main.cpp",
       "#include \"bot/network/weights.hpp\"\nint main() { return turf::getPackedWeights().empty(); }"},
      {"bot/network/weights.hpp",
       "#pragma once\n#include <string_view>\nnamespace turf { std::u16string_view getPackedWeights(); }"}};
  const auto measureBundle = [&](const WeightBytes& bytes) {
    sources[kWeightsSourcePath] = formatWeightsSource(bytes);
    return makeBundle(sources, 0).size;
  };
  const int size = measureBundle(weights);
  EXPECT_EQ(fitWeights(weights, sources, size), weights);
  EXPECT_EQ(fitWeights(weights, sources, 1), weights);
  const WeightBytes fitted = fitWeights(weights, sources, size - 1, 1);
  EXPECT_LT(measureBundle(fitted), size - kSpareCharacterCount);
  EXPECT_EQ(findMaxLevel(fitted), kMaxByteLayerWeight);
  const int limit = measureBundle(fitted) + kSpareCharacterCount - 500;
  const int fittedSize = measureBundle(fitWeights(weights, sources, limit, 1));
  EXPECT_LE(fittedSize, limit - kSpareCharacterCount);
  EXPECT_GT(fittedSize, limit - kSpareCharacterCount - 200);
}

}  // namespace
}  // namespace turf
