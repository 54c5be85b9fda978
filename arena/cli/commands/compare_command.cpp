#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/cli/commands/commands.hpp"
#include "arena/cli/match_options.hpp"
#include "arena/match/regression.hpp"
#include "arena/players/git_version.hpp"
#include "arena/process/interruption.hpp"
#include "arena/report/html/report_page.hpp"
#include "arena/report/match_json.hpp"
#include "arena/report/match_observers.hpp"
#include "arena/report/match_text.hpp"
#include "arena/storage/store.hpp"
#include "arena/util/log.hpp"
#include "arena/util/output_file.hpp"
#include "arena/util/temporary_directory.hpp"

namespace turf {
namespace {

class CompareCommand : public Subcommand {
  void declareOptions(Options& options) override {
    constexpr double kMaxToleranceElo = 1000;
    options.setDescription(
        "Play two git versions of a bot, and fail on a regression",
        "Each version is built once, in a cache outside the checkout. Exits with 1 if NEW is weaker at 95% "
        "confidence, fails --sprt, or crashes or violates the rules more often than BASE.");
    options.addPositional("BASE", baseRevision_, "the old version: a commit, branch or tag")
        .setRequired(false);
    options.addPositional("NEW", newRevision_, "the new version, where . is the working tree")
        .setRequired(false);
    options.addOption("repo", buildConfig_.repository, "DIR", "the git repository");
    options.addOption("build", buildCommand_, "COMMAND",
                      "the shell command that builds the bot (default: turf-bot, with CMake)");
    options.addOption("run", buildConfig_.runCommand, "COMMAND",
                      "the bot's command line, run from the repository root");
    matchOptions_.declareOptions(options, "games to play (default 1000; with --sprt, at most 40000)");
    sprtOptions_.declareOptions(options);
    options.addOption("tolerance", tolerance_, "ELO", "maximum accepted Elo loss of NEW")
        .setRange(0, kMaxToleranceElo);
    options.addExclusion("tolerance", {"sprt"},
                         "the SPRT's bounds set the accepted loss, as in --sprt -10,0");
    options.addOption("markdown", markdownFile_, "FILE", "write a summary for a pull request")
        .setOutputKind(FileKind::kOther);
    options
        .addOption("report", reportFile_, "OUT.html",
                   "write the page of `turf report`, with the worst losses")
        .setOutputKind(FileKind::kPage);
    options.addFlag("skip-without-base", skipWithoutBase_, "exit with 0 if BASE does not contain the bot");
    options.addExample("turf compare", "the working tree against the last commit");
    options.addExample("turf compare main my-branch --sprt -10,0 --markdown summary.md");
    options.addExample(
        "turf compare v1 --repo ~/mybot --build 'cargo build --release' --run target/release/bot");
  }

  int run() override {
    constexpr int64_t kDefaultGameCount = 1000;
    MatchConfig match =
        matchOptions_.createMatchConfig(sprtOptions_.bounds ? kMaxSprtGameCount : kDefaultGameCount);
    match.sprt = sprtOptions_.createSprt();
    buildConfig_.buildCommand = buildCommand_.value_or(buildConfig_.buildCommand);
    GitVersionPair versions;
    try {
      versions = buildGitVersionPair(buildConfig_, baseRevision_, newRevision_);
    } catch (const BaseLacksBotError& error) {
      if (!skipWithoutBase_) throw;
      return skipComparison(error.what());
    }
    const auto& [base, candidate] = versions;
    if (candidate.computeDigest() == base.computeDigest())
      logInfo("BASE and NEW have identical content digests");
    match.bots = createLineup(candidate, base, match.gameConfig.referee.seatCount);
    match.observers = createTerminalObservers();
    const TemporaryDirectory temporaryDirectory;
    const bool hasResultsFile = !matchOptions_.resultsFile.empty();
    if (!reportFile_.empty() && !hasResultsFile)
      matchOptions_.resultsFile = temporaryDirectory / "compare.db";
    const std::unique_ptr<Store> store = matchOptions_.openStore(match);

    MatchSummary summary = playMatch(match);
    ReportOptions contents;
    contents.runIds = {summary.runId};
    if (!hasResultsFile) summary.runId = 0;
    const RegressionVerdict verdict = checkRegression(summary, tolerance_);
    const bool hasRegressed = !summary.interrupted && isRegression(verdict);
    printResult(summary, hasRegressed,
                summary.interrupted ? "Interrupted" : describeRegression(summary, verdict));
    if (!reportFile_.empty() && !summary.interrupted)
      writeOutputFile(reportFile_, FileKind::kPage, formatReportPage(store.get(), contents));
    return summary.interrupted ? kExitInterrupted : hasRegressed ? kExitCheckFailed : kExitSuccess;
  }

  void printResult(const MatchSummary& summary, bool hasRegressed, const std::string& conclusion) const {
    if (matchOptions_.jsonOutput) {
      Json value = toJson(summary);
      value["regression"] = hasRegressed;
      fmt::print("{}\n", formatJson(value));
    } else {
      fmt::print("{}\n{}\n", formatSummary(summary, false), conclusion);
    }
    if (!markdownFile_.empty())
      writeOutputFile(markdownFile_, FileKind::kOther,
                      "### " + conclusion + "\n\n" + formatMarkdown(summary));
  }

  int skipComparison(const std::string& cause) const {
    const std::string message = "Not compared: the old version does not contain the bot";
    logWarning(cause);
    fmt::print("{}\n", matchOptions_.jsonOutput ? R"({"games":0,"regression":false})" : message);
    if (!markdownFile_.empty()) writeOutputFile(markdownFile_, FileKind::kOther, "### " + message + '\n');
    return kExitSuccess;
  }

  std::string baseRevision_ = "HEAD";
  std::string newRevision_ = kWorkingTree;
  GitBuildConfig buildConfig_;
  std::optional<std::string> buildCommand_;
  MatchOptions matchOptions_;
  SprtOptions sprtOptions_;
  double tolerance_ = 0;
  std::string markdownFile_;
  std::string reportFile_;
  bool skipWithoutBase_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> createCompareCommand() { return std::make_unique<CompareCommand>(); }

}  // namespace turf
