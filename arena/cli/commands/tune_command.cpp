#include "arena/cli/commands/commands.hpp"
#include "arena/cli/match_options.hpp"
#include "arena/process/interruption.hpp"
#include "arena/report/match_observers.hpp"
#include "arena/report/tuning_report.hpp"
#include "arena/util/named_bots.hpp"

namespace turf {
namespace {

constexpr int64_t kDefaultGameCount = 20000;
constexpr int64_t kDefaultConfirmationGameCount = 2000;
constexpr int kDefaultBatchGroupCount = 32;
// Disjoint from the reference set's seeds, so that tuning does not overfit the evaluation maps.
constexpr int64_t kFirstTuningSeed = 1000000;

class TuneCommand : public Subcommand {
  void declareOptions(Options& options) override {
    constexpr double kMinOptionValue = 0.001;
    constexpr double kMaxPerturbationSize = 0.5;
    constexpr double kMaxOptionValue = 1e9;
    options.setDescription(
        "Tune a bot's parameters by self-play, or against a pool of opponents",
        "Runs SPSA, then plays the tuned values against the initial values on held-out maps. The same "
        "command resumes an interrupted tuning, and `turf apply` writes the result into the source.");
    options.addPositional("BOT", bot_, "a built-in bot, or a command line with a {NAME} for each parameter");
    options.addOption(
        "param,p", declarations_, "NAME=START,MIN,MAX",
        "a parameter to tune; it is an integer if all three values are integers. A built-in bot also "
        "accepts NAME=START, NAME or a glob pattern (default: all non-boolean parameters)");
    options.addOption("opponent", opponentSpecs_, "BOT",
                      "tune against this bot instead of by self-play; repeat it for a pool");
    matchOptions_.defaultSeed = kFirstTuningSeed;
    matchOptions_.resultsFile = kDefaultResultsFile;
    matchOptions_.declareOptions(options, "games to tune on (default 20000)");
    options.addOption("confirm", confirmationGameCount_, "N", "games in the confirmation match")
        .setRange(1, kMaxOptionValue);
    options
        .addOption("nudge", spsa_.perturbationSize, "FRACTION",
                   "SPSA perturbation size, as a fraction of each parameter's range")
        .setRange(kMinOptionValue, kMaxPerturbationSize);
    options.addOption("rate", spsa_.learningRate, "X", "multiplier for the SPSA step size")
        .setRange(kMinOptionValue, kMaxOptionValue);
    options.addOption("batch", batchGroupCount_, "PAIRS", "pairs between updates; raise it to use more cores")
        .setRange(1, kMaxOptionValue);
    options.addExample("turf tune @planner --param 'stake*' --games 40000");
    options.addExample("turf tune './bot --greed {greed} --depth {depth}' -p greed=0.5,0,1 -p depth=3,1,8");
  }

  int run() override {
    MatchConfig match = matchOptions_.createMatchConfig(kDefaultGameCount);
    match.observers = createTerminalObservers();
    if (const NamedBot* named = prepareNamedBot(bot_)) bot_ = named->spec;
    const TunableBot tunable(bot_, declarations_);
    // Against a pool, each perturbation plays its own group.
    spsa_.groupCount = opponentSpecs_.empty() ? match.groupCount : (match.groupCount + 1) / 2;
    spsa_.seed = match.gameConfig.mapSource.firstSeed;
    TuningConfig config{match, spsa_, batchGroupCount_,
                        computeGroupCount(confirmationGameCount_, match.gameConfig.referee.seatCount)};
    for (const std::string& spec : opponentSpecs_) config.opponents.push_back(resolveBot(spec));
    std::vector<std::string> specs = {bot_};
    for (const Bot& opponent : config.opponents) specs.push_back(opponent.spec);
    matchOptions_.gameOptions.checkMemoryApplies(specs);
    Store store(matchOptions_.resultsFile, Store::OpenMode::kCreateIfMissing);
    const TuningResult result = tuneParameters(tunable, config, store);
    printTuning(tunable, result, matchOptions_.resultsFile, matchOptions_.jsonOutput);
    return isInterrupted() ? kExitInterrupted : kExitSuccess;
  }

  std::string bot_;
  std::vector<std::string> declarations_;
  std::vector<std::string> opponentSpecs_;
  MatchOptions matchOptions_;
  int64_t confirmationGameCount_ = kDefaultConfirmationGameCount;
  SpsaSettings spsa_;
  int batchGroupCount_ = kDefaultBatchGroupCount;
};

}  // namespace

std::unique_ptr<Subcommand> createTuneCommand() { return std::make_unique<TuneCommand>(); }

}  // namespace turf
