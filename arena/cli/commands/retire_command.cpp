#include <fmt/core.h>

#include "arena/cli/commands/commands.hpp"
#include "arena/storage/league_members.hpp"

namespace turf {
namespace {

class RetireCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Retire a bot from the league",
        "The league plays no more games with it. Its games, rating and snapshot are kept.");
    options.addPositional("NAME", names_, "the names given to `turf add`");
    options.addFlag("undo", isUndo_, "return the bots to the league");
    options.addOption("db", resultsFile_, "FILE", "the results file of the league");
    options.addExample("turf retire v3 v4");
    options.addExample("turf retire v3 --undo");
  }

  int run() override {
    Store store(resultsFile_);
    setMembersRetired(store, names_, !isUndo_);
    for (const std::string& name : names_) fmt::print("{} is {}\n", name, isUndo_ ? "active" : "retired");
    return kExitSuccess;
  }

  std::vector<std::string> names_;
  bool isUndo_ = false;
  std::string resultsFile_ = kDefaultResultsFile;
};

}  // namespace

std::unique_ptr<Subcommand> createRetireCommand() { return std::make_unique<RetireCommand>(); }

}  // namespace turf
