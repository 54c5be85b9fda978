#include <fmt/core.h>

#include "arena/cli/commands/commands.hpp"
#include "arena/players/bot_probe.hpp"
#include "arena/storage/league_members.hpp"

namespace turf {
namespace {

class AddCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Add a snapshot of a bot to the league",
        "The bot and its files are copied, so later edits do not change it. NAME then works wherever a bot "
        "is expected, and `turf league --continuous` rates it.");
    options.addPositional("NAME", name_, "its name in the league: letters, digits and _ . + -");
    options.addPositional("BOT", spec_, "the bot");
    options.addOption("include", includedPaths_, "FILE", "also copy this file or directory; may be repeated");
    options.addOption("db", resultsFile_, "FILE", "the results file of the league");
    options.addOption("referee", referee_, "CMD",
                      "BOT plays this referee's game, so it gets no input of the built-in game");
    options.addExample("turf add v12 ./build/bot");
    options.addExample("turf add net3 'python3 bot.py' --include models");
  }

  int run() override {
    validateMemberName(name_);
    if (referee_) setProbeMode(ProbeMode::kStartup);
    registerLeagueMembers(resultsFile_);
    const Bot bot = resolveBot(spec_);
    Store store(resultsFile_, Store::OpenMode::kCreateIfMissing);
    const LeagueMember member = addLeagueMember(store, name_, bot, includedPaths_);
    fmt::print("Added {}; its files are in {}\n", name_, member.snapshot.rootDirectory);
    return kExitSuccess;
  }

  std::string name_;
  std::string spec_;
  std::optional<std::string> referee_;
  std::vector<std::string> includedPaths_;
  std::string resultsFile_ = kDefaultResultsFile;
};

}  // namespace

std::unique_ptr<Subcommand> createAddCommand() { return std::make_unique<AddCommand>(); }

}  // namespace turf
