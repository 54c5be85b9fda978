#include "arena/cli/commands/commands.hpp"
#include "arena/cli/match_options.hpp"
#include "arena/players/bot_list.hpp"
#include "arena/process/interruption.hpp"
#include "arena/report/match_json.hpp"
#include "arena/report/match_observers.hpp"
#include "arena/storage/store.hpp"

namespace turf {
namespace {

class MatchCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Play two bots against each other",
        "Each map is played from both seats, and results are reported from A's perspective. A bot is "
        "@NAME:key=value (see `turf bots`), git:REF, or a command line.");
    options.addPositional("A", specs_[kA], "the bot under test");
    options.addPositional("B", specs_[kB], "its opponent");
    matchOptions_.declareOptions(options, "games to play (default 100; with --sprt, at most 40000)");
    sprtOptions_.declareOptions(options);
    options.addFlag("breakdown", breakdown_,
                    "show the result by map category and by seat, and the worst maps");
    options.addOption("replays", replayDirectory_, "DIR", "save every game's replay in this directory");
    options.addOption("config", botListFile_, "FILE", "bot aliases, one NAME = BOT per line");
    declareShardOption(options, shard_);
    options.addExclusion("shard", {"sprt"}, "the SPRT requires every pair in order");
    options.addRequirement("shard", {"db"}, "it is the results file to merge later");
    options.addExample("turf match @planner @greedy --games 2000");
    options.addExample("turf match ./new 'python3 old.py' --sprt 0,10 --db results.db",
                       "a resumable SPRT of whether the new bot is stronger");
  }

  int run() override {
    constexpr int64_t kDefaultGameCount = 100;
    MatchConfig match =
        matchOptions_.createMatchConfig(sprtOptions_.bounds ? kMaxSprtGameCount : kDefaultGameCount);
    match.sprt = sprtOptions_.createSprt();

    match.shard = shard_.value_or(Shard());
    match.observers = createTerminalObservers();
    // Before the store, so that every stored game has its replay even if turf is killed.
    if (!replayDirectory_.empty()) match.observers.push_back(createReplayWriter(replayDirectory_));
    const BotList botList(botListFile_);
    const Bot first = botList.resolveNameOrSpec(specs_[kA]);
    const Bot second = botList.resolveNameOrSpec(specs_[kB]);
    matchOptions_.gameOptions.checkMemoryApplies({first.spec, second.spec});
    match.bots = createLineup(first, second, match.gameConfig.referee.seatCount);
    const std::unique_ptr<Store> store = matchOptions_.openStore(match);

    const MatchSummary summary = playMatch(match);
    printSummary(summary, matchOptions_.jsonOutput, breakdown_);
    return summary.interrupted ? kExitInterrupted : kExitSuccess;
  }

  std::array<std::string, kRoleCount> specs_;
  MatchOptions matchOptions_;
  SprtOptions sprtOptions_;
  bool breakdown_ = false;
  std::string replayDirectory_;
  std::string botListFile_;
  std::optional<Shard> shard_;
};

}  // namespace

std::unique_ptr<Subcommand> createMatchCommand() { return std::make_unique<MatchCommand>(); }

}  // namespace turf
