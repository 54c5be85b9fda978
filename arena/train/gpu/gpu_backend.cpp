#include "arena/train/gpu/gpu_backend.hpp"

#include <fmt/core.h>

#include "arena/agents/fastest_kernel.hpp"
#include "arena/agents/weights_file.hpp"
#include "arena/train/gpu/learner.hpp"
#include "arena/train/gpu/self_play_runner.hpp"
#include "arena/train/opening.hpp"
#include "arena/train/parallel.hpp"
#include "arena/train/quantizer.hpp"
#include "arena/train/schedule.hpp"
#include "bot/search/parameters.hpp"

namespace turf::gpu {
namespace {

// A network that plays without search, which is the only kind of opponent on the device.
struct PolicyOpponent {
  WeightBytes weights;
  float temperature = SearchParameters().temperature;
};

std::optional<PolicyOpponent> parsePolicyOpponent(const std::string& spec) {
  const BotInfo bot = describeBuiltinBot(spec);
  const auto getValue = [&](const char* name) {
    return std::ranges::find(bot.parameters, name, &ParameterInfo::name)->defaultValue;
  };
  if (bot.name != "turf" || getValue("search") != 0) return std::nullopt;
  return PolicyOpponent{readWeights(getSpecText(spec, "weights")),
                        static_cast<float>(getValue("temperature"))};
}

class GpuBackend : public TrainingBackend {
 public:
  GpuBackend(std::shared_ptr<Accelerator> accelerator, Checkpoint& checkpoint, int threadCount)
      : accelerator_(std::move(accelerator)),
        checkpoint_(checkpoint),
        threadCount_(threadCount),
        selfPlay_(*accelerator_, checkpoint.config.gamesPerIteration, checkpoint.config.actionSampleCount),
        learner_(*accelerator_, checkpoint, threadCount),
        target_(checkpoint.targetBot.empty() ? std::nullopt : parsePolicyOpponent(checkpoint.targetBot)) {
    if (!checkpoint.teacher.empty())
      loadModel(kActorNetwork, Model::fromQuantizedWeights(checkpoint.teacher));
    if (target_) loadModel(kOpponentNetwork, Model::fromQuantizedWeights(target_->weights));
  }

  RoundResult runRound(Random& random) override {
    // A start position serves about two games.
    constexpr int kRoundsPerStartPosition = 4;
    const int gameCount = checkpoint_.config.gamesPerIteration;
    if (startPositions_.empty()) generateStartPositions(gameCount, random);
    selfPlay_.setStartPositions(startPositions_);
    if (checkpoint_.teacher.empty()) loadModel(kActorNetwork, checkpoint_.model);
    const std::vector<WeightBytes>& pool = checkpoint_.opponentPool;
    const RolloutSettings settings = createSettings();
    if (!target_ && settings.opponentFraction > 0)
      loadModel(kOpponentNetwork,
                Model::fromQuantizedWeights(pool[random.nextInt(static_cast<int>(pool.size()))]));
    selfPlay_.playRound(settings, random);

    // The host does this while the device plays.
    generateStartPositions(std::max(1, gameCount / kRoundsPerStartPosition), random);
    if (checkpoint_.optimizerState.stepCount > 0)
      updateEigenbases(checkpoint_.model.getArchitecture(), checkpoint_.optimizerState, threadCount_);

    RoundResult result = learner_.trainOnRollout(selfPlay_.getRollout(), selfPlay_.downloadSamples(), random);
    const RolloutTotals totals = selfPlay_.downloadTotals();
    result.metrics.gameCount = totals.finishedGameCount;
    result.metrics.turnCount = totals.finishedTurnCount;
    return result;
  }

 private:
  RolloutSettings createSettings() const {
    const TrainingConfig& config = checkpoint_.config;
    const float poolFraction = checkpoint_.opponentPool.empty() ? 0 : config.opponentPoolFraction;
    return {.openingFraction = config.randomOpeningFraction,
            .searchedTurnFraction = config.searchedTurnFraction,
            .opponentFraction = target_ ? 1 : poolFraction,
            .opponentTemperature = target_ ? target_->temperature : SearchParameters().temperature,
            .tdLambda = config.tdLambda,
            .returnAdvantageWeight = config.returnAdvantageWeight,
            .localAdvantageWeight = config.localAdvantageWeight * computeDecayFactor(checkpoint_),
            .isDistilling = !checkpoint_.teacher.empty(),
            .isExploiting = target_.has_value()};
  }

  void loadModel(NetworkRole role, const Model& model) {
    if (!stagedParameters_ || stagedParameters_->getSize() < model.getParameters().size())
      stagedParameters_.emplace(*accelerator_, model.getParameters().size());
    stagedParameters_->uploadElements(model.getParameters());
    accelerator_->loadNetwork(role, model.getArchitecture(), stagedParameters_->getData());
  }

  // Replaces the `count` oldest. Scripted bots run only on the host, so they play only openings.
  void generateStartPositions(int count, Random& random) {
    startPositions_.resize(checkpoint_.config.gamesPerIteration);
    std::ranges::rotate(startPositions_, startPositions_.end() - count);
    const Network network(quantize(checkpoint_.model), selectFastestKernel());
    const uint64_t seed = random.nextUint64();
    runParallelFor(count, threadCount_, [&] {
      return [&](size_t index) {
        Random gameRandom(Random(seed + index).nextUint64());
        State state = sampleTrainingMap(checkpoint_, gameRandom);
        if (!target_ && gameRandom.nextFloat() < checkpoint_.config.scriptedOpponentFraction) {
          const State opened =
              playRandomOpening(state, network, scriptedOpponents_.sampleAgent(gameRandom).get(), gameRandom);
          if (Observation(opened).getTileCount() > 0) state = opened;
        }
        startPositions_[index] = convertState(state);
      };
    });
  }

  std::shared_ptr<Accelerator> accelerator_;
  Checkpoint& checkpoint_;
  int threadCount_;
  SelfPlayRunner selfPlay_;
  Learner learner_;
  std::optional<PolicyOpponent> target_;
  ScriptedOpponents scriptedOpponents_;
  std::vector<Position> startPositions_;
  std::optional<DeviceArray<float>> stagedParameters_;
};

}  // namespace

std::string findUnsupportedSetting(const Checkpoint& checkpoint) {
  std::vector architectures = {checkpoint.model.getArchitecture()};
  if (!checkpoint.teacher.empty()) architectures.push_back(readArchitecture(checkpoint.teacher));
  if (!checkpoint.targetBot.empty()) {
    const std::optional<PolicyOpponent> target = parsePolicyOpponent(checkpoint.targetBot);
    if (!target)
      return fmt::format("--against must be @turf:search=0, with any weights, got {}", checkpoint.targetBot);
    architectures.push_back(readArchitecture(target->weights));
  }
  for (const NetworkArchitecture& architecture : architectures) {
    const int channelCount = std::max(architecture.trunkChannels, architecture.hiddenChannels);
    if (channelCount > kMaxChannelCount)
      return fmt::format("a network may have at most {} channels, got {}", kMaxChannelCount, channelCount);
  }
  return "";
}

std::unique_ptr<TrainingBackend> createGpuBackend(std::shared_ptr<Accelerator> accelerator,
                                                  Checkpoint& checkpoint, int threadCount) {
  return std::make_unique<GpuBackend>(std::move(accelerator), checkpoint, threadCount);
}

}  // namespace turf::gpu
