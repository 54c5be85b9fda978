#include <fmt/core.h>

#include <filesystem>

#include "arena/cli/commands/commands.hpp"
#include "arena/report/html/report_page.hpp"
#include "arena/util/output_file.hpp"

namespace turf {
namespace {

constexpr int kMaxReplayCount = 1000;

class ReportCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription("Write an HTML report of stored results",
                           "One self-contained file: ratings, the cross table, each run's test, breakdown, "
                           "turn times and\n"
                           "forfeits, tuning and training curves, and replays of the worst losses.");
    options.addOption("db", resultsFile_, "FILE",
                      fmt::format("the results file (default: {})", kDefaultResultsFile));
    options.addOption("output,o", output_, "OUT.html", "the output file").setOutputKind(FileKind::kPage);
    options.addOption("run", contents_.runIds, "N", "include only this run; may be repeated");
    options.addOption("bot", contents_.bot, "NAME", "include only this bot's runs");
    options.addOption("by", contents_.query.dimensions, "NAME",
                      "also chart scores by this attribute or metric; may be repeated");
    options.addOption("where", contents_.query.filters, "CONDITION",
                      "chart the scores of only these games, as in 'width>15'; may be repeated");
    options.addExclusion("bot", {"run"});
    options.addOption("anchor", contents_.anchor, "BOT",
                      "fix this bot's rating at 0 (default: the mean is 0)");
    options
        .addOption("replays", replayCount_, "N",
                   fmt::format("number of loss replays to include (default: {}; with --run, all)",
                               kDefaultReportReplayCount))
        .setRange(0, kMaxReplayCount);
    options.addOption("training", contents_.trainingLogs, "DIR",
                      "add the curves of this `turf train` run directory; may be repeated");
    options.addExclusion("anchor", {"run"}, "a report of selected runs has no ratings");
    options.addExample("turf match ./mine @planner --games 1000 --db turf.db && turf report");
    options.addExample("turf report --db league.db --anchor @planner -o league.html");
  }

  int run() override {
    const bool isTrainingOnly = !contents_.trainingLogs.empty() && contents_.runIds.empty() &&
                                !std::filesystem::exists(kDefaultResultsFile);
    if (!resultsFile_ && !isTrainingOnly) resultsFile_ = kDefaultResultsFile;
    for (const auto& [name, isSet] :
         std::to_array<std::pair<const char*, bool>>({{"replays", replayCount_.has_value()},
                                                      {"anchor", !contents_.anchor.empty()},
                                                      {"bot", !contents_.bot.empty()},
                                                      {"by", !contents_.query.dimensions.empty()},
                                                      {"where", !contents_.query.filters.empty()}})) {
      if (isSet && !resultsFile_)
        throw UsageError(
            fmt::format("--{} requires a results file, but --db is not set and {} does not exist", name,
                        kDefaultResultsFile));
    }
    contents_.maxReplayCount =
        replayCount_.value_or(contents_.runIds.empty() ? kDefaultReportReplayCount : kMaxReplayCount);
    const std::unique_ptr<Store> store = resultsFile_ ? std::make_unique<Store>(*resultsFile_) : nullptr;
    writeOutputFile(output_, FileKind::kPage, formatReportPage(store.get(), contents_));
    fmt::print("{}\n", output_);
    return kExitSuccess;
  }

  std::optional<std::string> resultsFile_;
  std::string output_ = "report.html";
  std::optional<int> replayCount_;
  ReportOptions contents_;
};

}  // namespace

std::unique_ptr<Subcommand> createReportCommand() { return std::make_unique<ReportCommand>(); }

}  // namespace turf
