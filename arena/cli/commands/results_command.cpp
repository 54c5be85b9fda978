#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "arena/cli/commands/commands.hpp"
#include "arena/report/match_json.hpp"
#include "arena/report/match_observers.hpp"
#include "arena/report/match_text.hpp"
#include "arena/report/score_output.hpp"
#include "arena/report/standings.hpp"
#include "arena/storage/replays.hpp"
#include "arena/util/log.hpp"
#include "arena/util/output_file.hpp"

namespace turf {
namespace {

class ResultsCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription("Show the runs, ratings, metrics and breakdown of a results file");
    options.addPositional("FILE", resultsFile_, "the results file").setRequired(false).setProjectKey("db");
    options.addOption("run", runId_, "N",
                      "show only this run (default: the list, the ratings and the newest run)");
    options.addOption("side", side_, "SIDE", "report the run from this bot's perspective (default: A)")
        .setChoices({"A", "B", "C", "D"});
    options.addOption("bot", bot_, "NAME", "show this bot's scores and metrics over all its runs");
    options.addOption("by", query_.dimensions, "NAME",
                      "group scores by this attribute or metric; may be repeated");
    options.addOption("where", query_.filters, "CONDITION",
                      "score only these games, as in 'width>15'; may be repeated");
    options.addOption("anchor", anchor_, "BOT", "fix this bot's rating at 0 (default: the mean is 0)");
    options.addOption("replays", replayDirectory_, "DIR",
                      "save the ten worst losses of --side in this directory");
    options.addFlag("json", isJson_, "print one JSON object");
    options.addExclusion("anchor", {"run"}, "a single run has no ratings");
    options.addExclusion("anchor", {"bot", "by", "where"}, "tables of scores have no ratings");
    options.addExclusion("bot", {"run", "side"});
    options.addExclusion("replays", {"bot", "by", "where"});
    options.addExample("turf results league.db");
    options.addExample("turf results league.db --bot mine --by player.depth --where 'width>15'");
    options.addExample("turf results league.db --run 3 --side B --replays losses");
  }

  int run() override {
    const Store store(resultsFile_);
    const std::vector<StoredRun> runs = runId_ ? std::vector{store.loadRun(*runId_)} : store.loadRuns();
    if (runs.empty()) throw std::runtime_error(resultsFile_ + " contains no runs");
    if (!bot_.empty() || !query_.dimensions.empty() || !query_.filters.empty()) {
      addScores(store, runs);
    } else {
      addOverview(store, runs);
    }
    fmt::print("{}", isJson_ ? formatJson(json_) + '\n' : text_);
    return kExitSuccess;
  }

  int getSelectedSide(const StoredRun& selectedRun) const {
    const int side = side_ ? side_->front() - getSideLetter(kA) : kA;
    if (side >= selectedRun.getSeatCount()) {
      throw UsageError(fmt::format("--side: expected A to {} for run {}, got {}",
                                   getSideLetter(selectedRun.getSeatCount() - 1), selectedRun.id,
                                   getSideLetter(side)));
    }
    return side;
  }

  void addOverview(const Store& store, const std::vector<StoredRun>& runs) {
    const StoredRun& selectedRun = runs.back();
    const int side = getSelectedSide(selectedRun);
    const MatchSummary summary = loadMatchSummary(store, selectedRun, side);
    if (!replayDirectory_.empty()) saveLosses(store, selectedRun, side);
    if (runId_) {
      json_ = toJson(summary);
    } else if (const Standings standings = computeStandings(store, anchor_); isJson_) {
      json_ = toJson(standings);
      json_["runs"] = toJson(runs);
      json_["newest"] = toJson(summary);
    } else {
      text_ = fmt::format("{}\n{}\nRun {}: ", formatRuns(runs), formatStandings(standings), selectedRun.id);
    }
    if (selectedRun.gameConfig.referee.isBuiltin()) {
      text_ += formatSummary(summary, true);
    } else {
      // The summary classifies only the built-in game's attributes.
      query_.addsDefaultDimensions = true;
      const auto [botName, table] = computeRunScores(store, selectedRun);
      json_["scores"].push_back(toJson(botName, table));
      text_ += formatSummary(summary, table.listRows());
    }
    addMetricMeans(computeMetricMeans(loadMetricTotals(store.getDatabase()),
                                      selectSameGameRuns({runs.rbegin(), runs.rend()})));
  }

  void addScores(const Store& store, const std::vector<StoredRun>& allRuns) {
    query_.addsDefaultDimensions = query_.dimensions.empty() && (runId_ || !bot_.empty());
    if (runId_) {
      const auto [botName, table] = computeRunScores(store, allRuns.front());
      return addScoreTable(botName, table);
    }
    if (side_) throw UsageError("--side with --by or --where requires --run");
    const std::vector<StoredRun> runs = selectSameGameRuns(selectPlayedRuns(allRuns, bot_));
    const ScoreTables tables = computeScoreTables(store, runs, query_);
    std::set<std::string> botNames;
    for (const StoredBot& bot : store.loadBots()) {
      if (!tables.byBot.contains(bot.id) || (!bot_.empty() && !hasNameOrDigest(bot, bot_))) continue;
      botNames.insert(bot.name);
      addScoreTable(bot.name, tables.byBot.at(bot.id));
    }
    if (botNames.empty()) throw std::runtime_error("no selected run is between different bots; use --run");
    // The totals cannot be filtered.
    if (bot_.empty() || !query_.filters.empty()) return;
    MetricMeans means = computeMetricMeans(loadMetricTotals(store.getDatabase()), runs);
    for (auto& [name, meansByBot] : means)
      std::erase_if(meansByBot, [&](const auto& entry) { return !botNames.contains(entry.first); });
    std::erase_if(means, [](const auto& entry) { return entry.second.empty(); });
    addMetricMeans(means);
  }

  // Returns the name and the scores of the selected side's bot.
  std::pair<std::string, ScoreTable> computeRunScores(const Store& store, const StoredRun& selectedRun) {
    const int side = createMatchup(selectedRun.listBotIds(), getSelectedSide(selectedRun)).getFirstOwnSide();
    query_.detailedRunIds = {selectedRun.id};
    ScoreTables tables = computeScoreTables(store, {&selectedRun, 1}, query_);
    return {selectedRun.bots[side].name, tables.byRunSide[{selectedRun.id, side}]};
  }

  void addScoreTable(const std::string& botName, const ScoreTable& table) {
    json_["scores"].push_back(toJson(botName, table));
    text_ += (text_.empty() ? "" : "\n") + formatScoreTable(botName, table, query_);
  }

  void addMetricMeans(const MetricMeans& means) {
    json_["metrics"] = toJson(means);
    text_ += formatMetricMeans(means);
  }

  void saveLosses(const Store& store, const StoredRun& selectedRun, int side) const {
    std::filesystem::create_directories(replayDirectory_);
    const std::vector<StoredLoss> losses = loadWorstLosses(
        store, selectedRun.id, createMatchup(selectedRun.listBotIds(), side).getFirstOwnSide());
    for (const StoredLoss& loss : losses) {
      const std::string name = formatReplayFileName(
          selectedRun.gameConfig.mapSource, loss.groupIndex,
          mapSideToSeat(loss.loser, loss.rotation, selectedRun.getSeatCount()), loss.gameHash);
      writeReplayWithUniqueName(replayDirectory_ + "/" + name, loss.replay);
    }
    logInfo(fmt::format("saved {} replays in {}", losses.size(), replayDirectory_));
  }

  std::string resultsFile_ = kDefaultResultsFile;
  std::optional<int64_t> runId_;
  std::optional<std::string> side_;
  std::string bot_;
  ScoreQuery query_;
  std::string anchor_;
  std::string replayDirectory_;
  bool isJson_ = false;
  std::string text_;  // this and json_ accumulate the output
  Json json_;
};

}  // namespace

std::unique_ptr<Subcommand> createResultsCommand() { return std::make_unique<ResultsCommand>(); }

}  // namespace turf
