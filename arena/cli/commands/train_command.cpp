#include <fmt/core.h>

#include <limits>

#include "arena/agents/weights_file.hpp"
#include "arena/bundle/bundle.hpp"
#include "arena/bundle/weights_fitting.hpp"
#include "arena/bundle/weights_source.hpp"
#include "arena/cli/commands/commands.hpp"
#include "arena/process/cores.hpp"
#include "arena/process/interruption.hpp"
#include "arena/report/match_observers.hpp"
#include "arena/train/device.hpp"
#include "arena/train/divergence_guard.hpp"
#include "arena/train/learning_curve.hpp"
#include "arena/train/run_directory.hpp"
#include "arena/train/trainer.hpp"
#include "arena/util/log.hpp"
#include "arena/util/output_file.hpp"
#include "arena/util/progress.hpp"

namespace turf {
namespace {

constexpr double kSecondsPerMinute = 60;
constexpr double kSaveIntervalSeconds = 20;
constexpr double kDefaultMinutes = 10;
constexpr double kMaxTrainingMinutes = 1e7;
constexpr int kDefaultEvaluationGameCount = 200;
constexpr int kMaxThreadCount = 1024;

class TrainCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Train a network by self-play",
        "If the output directory has a checkpoint, the run resumes, on either device, with its stored "
        "hyperparameters\n"
        "unless overridden. Ctrl-C saves and stops. Play the result as @turf:weights=DIR/network.net.");
    options.addOption("output,o", outputDirectory_, "DIR", "output directory of the run");
    options.addOption("minutes", maxMinutes_, "N", "stop at this total training time (default 10)")
        .setRange(0, kMaxTrainingMinutes);
    options
        .addOption("rounds", maxIterations_, "N", "stop at this total number of rounds (training iterations)")
        .setRange(0, std::numeric_limits<int>::max());
    options.addOption("device", deviceName_, "NAME", "where to train (default: the GPU if there is one)")
        .setChoices({kCpuDeviceName, kCudaDeviceName});
    options.addOption("jobs,j", threadCount_, "N", "thread count; does not affect the result")
        .setRange(1, kMaxThreadCount);
    options.addOption("from", initialNetworkPath_, "FILE",
                      "initialize a new run from this network file, or from `@turf`, instead of randomly");
    options.addOption("teacher", teacherPath_, "FILE",
                      "distill this network file, or `@turf`: imitate its policy and its values");
    options.addOption("against", targetBot_, "BOT",
                      "train only against this built-in bot, to measure its exploitability");
    options.addOption("yardstick", evaluationOpponents_, "BOT",
                      "evaluation opponent for the learning curve (default @planner:work=1)");
    options.addOption("rating-minutes", evaluationIntervalMinutes_, "N", "training time between evaluations")
        .setRange(0, kMaxTrainingMinutes);
    options.addOption("rating-games", evaluationGameCount_, "N", "games per evaluation opponent")
        .setRange(kSeatCount, std::numeric_limits<int>::max());
    options.addOption("adopt", adoptedNetworkPath_, "FILE",
                      "write this network to the checkout's bot/network/weights.cpp instead of training");
    std::vector<std::string> trainingOptions = {"output",    "minutes",        "rounds",      "device",
                                                "jobs",      "from",           "teacher",     "against",
                                                "yardstick", "rating-minutes", "rating-games"};
    forEachParameter(commandLineConfig_, [&](const char* name, auto& value, double minimum, double maximum,
                                             const char* description) {
      trainingOptions.emplace_back(name);
      Option& option = options.addOption(name, value, "N", description).setRange(minimum, maximum);
      option.assignValue = [this, name, assign = option.assignValue](const std::string& text) {
        assign(text);
        overrides_.emplace_back(name, text);
      };
    });
    options.addExclusion("adopt", trainingOptions, "it does not train");
    options.addExample("turf train -o mine --minutes 10");
    options.addExample("turf bundle --weights mine/network.net -o submission.cpp", "submit your own network");
    options.addExample("turf train -o exploiter --from @turf --against @turf:search=0 --minutes 30",
                       "train a best response to the policy");
  }

  int run() override {
    if (adoptedNetworkPath_) return adoptNetwork(*adoptedNetworkPath_);
    if (!maxMinutes_ && !maxIterations_) maxMinutes_ = kDefaultMinutes;
    if (evaluationOpponents_.empty()) evaluationOpponents_.push_back(targetBot_.value_or("@planner:work=1"));
    EvaluationConfig evaluationConfig = {{}, evaluationGameCount_, threadCount_, createTerminalObservers()};
    for (const std::string& spec : evaluationOpponents_)
      evaluationConfig.opponents.push_back(resolveBot(spec));

    const RunDirectory directory(outputDirectory_);
    std::optional<Checkpoint> storedCheckpoint = directory.loadCheckpoint();
    Checkpoint checkpoint =
        storedCheckpoint ? resumeCheckpoint(std::move(*storedCheckpoint)) : createCheckpoint();
    if (targetBot_) checkpoint.targetBot = *targetBot_;
    if (teacherPath_) checkpoint.teacher = readNamedWeights(*teacherPath_);
    const TrainingDevice device(deviceName_, checkpoint);
    device.applyDefaults(checkpoint);
    applyOverrides(checkpoint.config);
    logInfo(fmt::format("training on the {}, with --games {} and --batch {}", device.isGpu() ? "GPU" : "CPU",
                        checkpoint.config.gamesPerIteration, checkpoint.config.batchSize));
    Trainer trainer(checkpoint, device.createBackend(checkpoint, threadCount_));
    const InterruptionScope scope;
    runTrainingLoop(trainer, checkpoint, directory, evaluationConfig);
    fmt::print("{}: {} positions in {}\n", directory.getNetworkPath(), checkpoint.sampleCount,
               formatDuration(checkpoint.elapsedSeconds));
    return isInterrupted() ? kExitInterrupted : kExitSuccess;
  }

  static int adoptNetwork(const std::string& networkPath) {
    const std::optional<std::string> checkout = findCheckout();
    if (!checkout)
      throw UsageError("--adopt: no turf checkout found; outside a checkout, use `turf bundle --weights`");
    const std::string sourcePath = *checkout + "/" + kWeightsSourcePath;
    updateInputFile(
        sourcePath, FileKind::kSource,
        formatWeightsSource(fitWeights(readWeights(networkPath), readSources(*checkout), kServerSizeLimit)));
    fmt::print("{}\n", sourcePath);
    return kExitSuccess;
  }

  static WeightBytes readNamedWeights(const std::string& name) {
    return readWeights(name == "@turf" ? "" : name);
  }

  Checkpoint createCheckpoint() const {
    TrainingConfig config = commandLineConfig_;
    WeightBytes weights;
    if (initialNetworkPath_) {
      weights = readNamedWeights(*initialNetworkPath_);
      const NetworkArchitecture architecture = readArchitecture(weights);
      config.trunkChannels = architecture.trunkChannels;
      config.hiddenChannels = architecture.hiddenChannels;
      config.blockCount = architecture.blockCount;
      config.curriculumSampleCount = 0;
      applyOverrides(config);
    }
    Checkpoint checkpoint(config);
    if (initialNetworkPath_) checkpoint.model.loadQuantizedWeights(weights);
    checkpoint.emaModel = checkpoint.model;
    checkpoint.initialNetworkChecksum = computeCrc32(weights);
    return checkpoint;
  }

  Checkpoint resumeCheckpoint(Checkpoint checkpoint) const {
    applyOverrides(checkpoint.config);
    const NetworkArchitecture& architecture = checkpoint.model.getArchitecture();
    if (checkpoint.config.trunkChannels != architecture.trunkChannels ||
        checkpoint.config.hiddenChannels != architecture.hiddenChannels ||
        checkpoint.config.blockCount != architecture.blockCount) {
      throw UsageError(
          fmt::format("--width, --hidden and --blocks: expected {}, {} and {} as in {}, got {}, {} and {}",
                      architecture.trunkChannels, architecture.hiddenChannels, architecture.blockCount,
                      outputDirectory_, checkpoint.config.trunkChannels, checkpoint.config.hiddenChannels,
                      checkpoint.config.blockCount) +
          "; to enlarge a network, use --from with a new --output directory");
    }
    if (initialNetworkPath_ && checkpoint.initialNetworkChecksum &&
        checkpoint.initialNetworkChecksum != computeCrc32(readNamedWeights(*initialNetworkPath_))) {
      throw UsageError(
          fmt::format("--from {}: the run in {} did not start from this network; omit --from to resume "
                      "it, or use another --output directory",
                      *initialNetworkPath_, outputDirectory_));
    }
    logInfo(fmt::format("resuming {} after {} rounds", outputDirectory_, checkpoint.iterationCount));
    return checkpoint;
  }

  void applyOverrides(TrainingConfig& config) const {
    forEachParameter(config, [this](const char* name, auto& value, auto&&...) {
      for (const auto& [overriddenName, text] : overrides_) {
        if (overriddenName == name) parseValue(text, value);
      }
    });
  }

  bool isFinished(const Checkpoint& checkpoint) const {
    return (maxMinutes_ && checkpoint.elapsedSeconds >= *maxMinutes_ * kSecondsPerMinute) ||
           (maxIterations_ && checkpoint.iterationCount >= *maxIterations_);
  }

  void runTrainingLoop(Trainer& trainer, Checkpoint& checkpoint, const RunDirectory& directory,
                       const EvaluationConfig& evaluationConfig) const {
    const auto getProgress = [&] {
      return maxMinutes_ ? static_cast<int64_t>(checkpoint.elapsedSeconds) : checkpoint.iterationCount;
    };
    ProgressBar progressBar(
        maxMinutes_ ? static_cast<int64_t>(*maxMinutes_ * kSecondsPerMinute) : *maxIterations_,
        maxMinutes_ ? "s" : "rounds", getProgress());
    DivergenceGuard guard(checkpoint, threadCount_);
    const auto saveUnlessDiverged = [&] {
      guard.checkCheckpoint(checkpoint);
      directory.saveCheckpoint(checkpoint);
    };
    IterationMetrics metrics;
    double lastSaveSeconds = checkpoint.elapsedSeconds;
    double lastEvaluationSeconds = checkpoint.elapsedSeconds;
    while (!isFinished(checkpoint) && !isInterrupted()) {
      trainer.runIteration(metrics);
      if (!checkpoint.isFinite()) break;
      progressBar.updateProgress(
          getProgress(), [&checkpoint] { return fmt::format("{} positions", checkpoint.sampleCount); });
      if (checkpoint.elapsedSeconds - lastEvaluationSeconds >=
              evaluationIntervalMinutes_ * kSecondsPerMinute ||
          isFinished(checkpoint)) {
        logInfo(evaluateCheckpoint(checkpoint, std::exchange(metrics, {}), evaluationConfig));
        lastEvaluationSeconds = checkpoint.elapsedSeconds;
      }
      if (checkpoint.elapsedSeconds - lastSaveSeconds >= kSaveIntervalSeconds) {
        saveUnlessDiverged();
        lastSaveSeconds = checkpoint.elapsedSeconds;
      }
    }
    saveUnlessDiverged();
  }

  std::string outputDirectory_ = "training";
  std::optional<double> maxMinutes_;
  std::optional<int64_t> maxIterations_;
  int threadCount_ = getAvailableCoreCount();
  std::optional<std::string> initialNetworkPath_;
  std::optional<std::string> deviceName_;
  std::optional<std::string> teacherPath_;
  std::optional<std::string> targetBot_;
  std::vector<std::string> evaluationOpponents_;
  double evaluationIntervalMinutes_ = 2;
  int evaluationGameCount_ = kDefaultEvaluationGameCount;
  std::optional<std::string> adoptedNetworkPath_;
  TrainingConfig commandLineConfig_;
  std::vector<std::pair<std::string, std::string>> overrides_;  // hyperparameter name and unparsed value
};

}  // namespace

std::unique_ptr<Subcommand> createTrainCommand() { return std::make_unique<TrainCommand>(); }

}  // namespace turf
