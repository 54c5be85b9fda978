#include "arena/cli/commands/commands.hpp"
#include "arena/storage/export.hpp"

namespace turf {
namespace {

class ExportCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription("Print the games of a results file as CSV or JSON Lines");
    options.addPositional("FILE", resultsFile_, "the results file").setRequired(false).setProjectKey("db");
    options.addOption("format", format_, "FORMAT", "the output format; both have one game per line")
        .setChoices({"csv", "jsonl"});
    options.addOption("run", runId_, "N", "export only the run with this ID");
    options.addExample("turf export results.db > games.csv");
    options.addExample("turf export results.db --format jsonl | jq .figures_a.player");
  }

  int run() override {
    const Store store(resultsFile_);
    exportGames(store, runId_ ? std::vector{store.loadRun(*runId_)} : store.loadRuns(),
                format_ == "csv" ? ExportFormat::kCsv : ExportFormat::kJsonLines, stdout);
    return kExitSuccess;
  }

  std::string resultsFile_ = kDefaultResultsFile;
  std::string format_ = "csv";
  std::optional<int64_t> runId_;
};

}  // namespace

std::unique_ptr<Subcommand> createExportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace turf
