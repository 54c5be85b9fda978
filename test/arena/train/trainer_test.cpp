#include "arena/train/trainer.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "arena/agents/weights_file.hpp"
#include "arena/train/cpu_backend.hpp"
#include "arena/train/device.hpp"
#include "arena/train/divergence_guard.hpp"
#include "arena/train/opening.hpp"
#include "arena/train/policy_agent.hpp"
#include "arena/train/quantizer.hpp"
#include "arena/train/run_directory.hpp"
#include "arena/train/schedule.hpp"
#include "arena/train/self_play.hpp"
#include "arena/util/json.hpp"
#include "arena/util/temporary_directory.hpp"
#include "bot/network/features.hpp"
#include "engine/resolver.hpp"
#include "maps/generator.hpp"
#include "test/support/files.hpp"

namespace turf {
namespace {

TrainingConfig createSmallConfig() {
  TrainingConfig config;
  config.trunkChannels = 16;
  config.hiddenChannels = 32;
  config.blockCount = 1;
  config.gamesPerIteration = 4;
  config.batchSize = 64;
  config.learningRate = 0.01F;
  config.actionSampleCount = 2;
  config.returnAdvantageWeight = 1;
  config.localAdvantageWeight = 0.8F;
  config.entropyWeight = 0.01F;
  return config;
}

void runIterations(Checkpoint& checkpoint, int iterationCount, int threadCount) {
  Trainer trainer(checkpoint, createCpuBackend(checkpoint, threadCount));
  IterationMetrics metrics;
  for (int iteration = 0; iteration < iterationCount; ++iteration) trainer.runIteration(metrics);
  checkpoint.elapsedSeconds = 0;
}

int countWins(const Model& model, const Model& opponentModel, int gameCount) {
  constexpr int kAdjudicationTurn = 40;
  int winCount = 0;
  for (int game = 0; game < gameCount; ++game) {
    const auto ownAgent = createPolicyFactory(quantize(model), game)();
    const auto opponentAgent = createPolicyFactory(quantize(opponentModel), game)();
    State state = generateMap(game + 1, League::kSmallMaps);
    SearchBudget budget({0, 1}, 0);
    while (!state.isTerminal() && state.turn < kAdjudicationTurn) {
      resolveAndApplyOrders(state, ownAgent->selectOrders(state, budget),
                            opponentAgent->selectOrders(state.toPerspective(kOpponent), budget));
    }
    winCount += state.countTiles(kMe) > state.countTiles(kOpponent) ? 1 : 0;
  }
  return winCount;
}

TEST(Trainer, OutperformsInitialModel) {
  Checkpoint checkpoint(createSmallConfig());
  const Model first = checkpoint.model;
  runIterations(checkpoint, 28, 2);
  EXPECT_GE(countWins(checkpoint.emaModel, first, 30), 24);
}

TEST(Trainer, DoesNotTrainOnSearchedTurns) {
  TrainingConfig config = createSmallConfig();
  config.searchedTurnFraction = 0.5F;
  Random random(1);
  const Episode episode =
      playEpisode(generateMap(1), Network(readWeights("")), nullptr, config, false, random);
  EXPECT_GT(std::ssize(episode.samples), episode.turnCount / 2);
  EXPECT_LT(std::ssize(episode.samples), 3 * episode.turnCount / 2);
}

TEST(Schedule, WarmsUpTheLearningRate) {
  Checkpoint checkpoint({.learningRate = 1, .warmupStepCount = 4});
  for (const float expected : {1.F / 64, 8.F / 64, 27.F / 64, 1.F, 1.F}) {
    EXPECT_EQ(computeLearningRate(checkpoint), expected);
    ++checkpoint.optimizerState.stepCount;
  }
}

TEST(Schedule, AnnealsTheLearningRateToZero) {
  Checkpoint checkpoint(
      {.learningRate = 1, .warmupStepCount = 1, .decaySampleCount = 1, .annealingSampleCount = 4});
  EXPECT_EQ(computeLearningRate(checkpoint), 1);
  checkpoint.sampleCount = 1'000'000;
  EXPECT_FLOAT_EQ(computeLearningRate(checkpoint), 0.5F * 0.75F);
  checkpoint.sampleCount = 5'000'000;
  EXPECT_EQ(computeLearningRate(checkpoint), 0);
}

TEST(TrainingDevice, ResetsOnlyTheRoundSizesOfARunFromTheGpu) {
  Checkpoint checkpoint({.gamesPerIteration = 4096, .actionSampleCount = 8});
  checkpoint.iterationCount = 1;
  const TrainingDevice device(kCpuDeviceName, checkpoint);
  device.applyDefaults(checkpoint);
  EXPECT_EQ(checkpoint.config.gamesPerIteration, 4096);
  checkpoint.isOnGpu = true;
  device.applyDefaults(checkpoint);
  EXPECT_EQ(checkpoint.config.gamesPerIteration, TrainingConfig().gamesPerIteration);
  EXPECT_EQ(checkpoint.config.actionSampleCount, 8);
  EXPECT_FALSE(checkpoint.isOnGpu);
}

TEST(TrainingDevice, RefusesCudaWhereItCannotRunAndOtherwiseFallsBack) {
  Checkpoint checkpoint(createSmallConfig());
  checkpoint.targetBot = "@planner";
  EXPECT_THAT([&] { TrainingDevice(kCudaDeviceName, checkpoint); },
              testing::ThrowsMessage<std::exception>(testing::StartsWith("--device cuda: ")));
  EXPECT_FALSE(TrainingDevice(std::nullopt, checkpoint).isGpu());
}

TEST(Trainer, ResumesExactlyWithAnyThreadCount) {
  Checkpoint uninterrupted(createSmallConfig());
  uninterrupted.opponentPool.push_back(quantize(uninterrupted.model));
  uninterrupted.config.opponentPoolFraction = 0.3F;
  Checkpoint stopped = uninterrupted;
  runIterations(uninterrupted, 4, 1);

  const TemporaryDirectory temporaryDirectory;
  runIterations(stopped, 2, 3);
  RunDirectory(temporaryDirectory.getPath()).saveCheckpoint(stopped);
  Checkpoint resumed = RunDirectory(temporaryDirectory.getPath()).loadCheckpoint().value();
  EXPECT_NE(resumed.model.getParameters(), uninterrupted.model.getParameters());
  runIterations(resumed, 2, 2);
  EXPECT_TRUE(encodeCheckpoint(resumed) == encodeCheckpoint(uninterrupted));
}

TEST(Trainer, ZeroesOnlyMaskedFeatureWeights) {
  TrainingConfig config = createSmallConfig();
  config.featureMask = 2;
  Checkpoint checkpoint(config);
  runIterations(checkpoint, 1, 1);
  for (int feature = 0; feature < kFeatureCount; ++feature) {
    const bool isDefenseFeature = feature >= kDefenseFeatureOffset && feature < kEconomyFeatureOffset;
    EXPECT_EQ(checkpoint.model.getWeights(0)[feature * config.trunkChannels] == 0, isDefenseFeature)
        << feature;
  }
}

TEST(Opening, LogitNoiseSometimesSuppressesPurchases) {
  const Network network(quantize(Checkpoint(createSmallConfig()).model));
  Random random(1);
  int noPurchaseCount = 0;
  for (int opening = 0; opening < 150; ++opening) {
    const State state = playRandomOpening(generateMap(4), network, nullptr, random);
    noPurchaseCount += state.turn > 5 && state.matter[kMe] == kStartMatter + kBaseIncome * state.turn &&
                               !(state.recyclers & state.owned[kMe]).hasAny()
                           ? 1
                           : 0;
  }
  EXPECT_GT(noPurchaseCount, 0);
  EXPECT_LT(noPurchaseCount, 30);
}

TEST(RunDirectory, RejectsConcurrentRun) {
  const TemporaryDirectory temporaryDirectory;
  const RunDirectory first(temporaryDirectory.getPath());
  EXPECT_THAT([&] { RunDirectory{temporaryDirectory.getPath()}; },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("another run")));
}

TEST(RunDirectory, RejectsNetworkWithoutCheckpoint) {
  const TemporaryDirectory temporaryDirectory;
  const RunDirectory directory(temporaryDirectory.getPath());
  writeFile(directory.getNetworkPath(), "existing weights");
  EXPECT_THAT([&] { directory.loadCheckpoint(); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("would overwrite it")));
}

TEST(Checkpoint, ReportsCauseOfDecodeFailure) {
  const std::string validBytes = encodeCheckpoint(Checkpoint(createSmallConfig()));
  const auto createDecodeCall = [](const std::string& bytes) {
    return [bytes] { decodeCheckpoint(bytes, "file"); };
  };
  EXPECT_THAT(createDecodeCall(validBytes.substr(0, validBytes.size() / 2)),
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("truncated")));
  EXPECT_THAT(createDecodeCall(std::string(1000000, '\x81')),
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("nesting deeper than")));
  EXPECT_THAT(createDecodeCall("\x01"),
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("turf-checkpoint")));
  std::string newerVersionBytes = validBytes;
  ++newerVersionBytes[newerVersionBytes.rfind("version") + std::string("version").size()];
  EXPECT_THAT(createDecodeCall(newerVersionBytes),
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("newer turf")));
}

TEST(WeightsFile, RoundTripsAndRejectsInvalidFiles) {
  const TemporaryDirectory temporaryDirectory;
  const std::string path = temporaryDirectory.getPath() + "/a.net";
  const auto createReadCall = [&path](const std::string& text) {
    writeFile(path, text);
    return [&path] { readWeights(path); };
  };
  const WeightBytes bytes = quantize(Checkpoint(createSmallConfig()).model);
  const std::string validBytes = serializeWeights(bytes);
  writeFile(path, validBytes);
  EXPECT_EQ(readWeights(path), bytes);
  EXPECT_THAT(createReadCall(validBytes.substr(0, validBytes.size() - 1)),
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("truncated")));
  EXPECT_THAT(createReadCall("hello"),
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("not a network")));
  EXPECT_THAT(createReadCall("turf-net\x04"),
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("newer turf")));
}

TEST(WeightsFile, RejectsAnyFlippedBit) {
  const TemporaryDirectory directory;
  const std::string validBytes = serializeWeights(quantize(Checkpoint(createSmallConfig()).model));
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::string bytes = validBytes;
    // The first trials cover each bit of the signature and the header.
    const int bit = trial < 96 ? trial : random.nextInt(static_cast<int>(bytes.size()) * CHAR_BIT);
    bytes[bit / CHAR_BIT] = static_cast<char>(bytes[bit / CHAR_BIT] ^ 1 << bit % CHAR_BIT);
    std::ofstream(directory / "a.net") << bytes;
    EXPECT_THROW(readWeights(directory / "a.net"), std::invalid_argument) << bit;
  }
}

TEST(Checkpoint, RejectsAnyFlippedBit) {
  const std::string validBytes = encodeCheckpoint(Checkpoint(createSmallConfig()));
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    std::string bytes = validBytes;
    // The first trials cover the settings and the version, at the end of the file.
    const size_t index =
        trial < 30 ? bytes.size() - 1 - trial : random.nextInt(static_cast<int>(bytes.size()));
    bytes[index] ^= 1;
    EXPECT_THROW(decodeCheckpoint(bytes, "file"), std::runtime_error) << index;
  }
}

TEST(ReleasedFormats, Version2RunPlaysAndResumesWithItsSettings) {
  const TemporaryDirectory directory;
  std::filesystem::copy("test/data/released/training", directory.getPath());
  const RunDirectory run(directory.getPath());
  Checkpoint checkpoint = run.loadCheckpoint().value();
  const WeightBytes weights = readWeights(run.getNetworkPath());
  EXPECT_EQ(Network(weights).evaluate(Observation(generateMap(1))).size(),
            Observation(generateMap(1)).getTileCount() * size_t{kOutputCount});

  const Json stored = Json::from_cbor(std::ifstream("test/data/released/training/checkpoint.cbor"));
  const Json rewritten = Json::from_cbor(encodeCheckpoint(checkpoint));
  for (const auto& [key, value] : stored.items())
    EXPECT_TRUE(key == "version" || key == "recipe" || rewritten.at(key) == value) << key;
  for (const auto& [name, value] : stored.at("recipe").items())
    EXPECT_EQ(rewritten.at("recipe").at(name), value) << name;
  // The run is young, and its networks still beat each other in cycles.
  DivergenceGuard guard(checkpoint, 2);
  runIterations(checkpoint, 7, 2);
  EXPECT_EQ(checkpoint.iterationCount, stored.at("rounds").get<int>() + 7);
  EXPECT_NO_THROW(guard.checkCheckpoint(checkpoint));
}

TEST(DivergenceGuard, RejectsCollapsedAndNonFiniteModels) {
  TrainingConfig config;
  config.trunkChannels = 64;
  config.blockCount = 10;
  Checkpoint checkpoint(config);
  const Model untrained = checkpoint.model;
  checkpoint.model = checkpoint.emaModel = Model::fromQuantizedWeights(readWeights(""));
  DivergenceGuard guard(checkpoint, 2);
  const auto checkCheckpoint = [&] { guard.checkCheckpoint(checkpoint); };
  checkpoint.model = untrained;
  EXPECT_THAT(checkCheckpoint,
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("its score against")));
  checkpoint.model.getParameters()[0] = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(checkCheckpoint,
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("not a finite number")));
}

}  // namespace
}  // namespace turf
