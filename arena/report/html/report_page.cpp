#include "arena/report/html/report_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <future>
#include <nlohmann/json.hpp>
#include <ranges>

#include "arena/report/html/page.hpp"
#include "arena/report/html/replay_page.hpp"
#include "arena/report/html/sections.hpp"

namespace turf {
namespace {

// The ratings and the bots' sections include every run, but only the newest kMaxRunSections runs get a
// section.
constexpr size_t kMaxRunSections = 200;

std::vector<StoredRun> selectReportRuns(const Store& store, const ReportOptions& options) {
  if (options.runIds.empty()) return selectPlayedRuns(store.loadRuns(), options.bot);
  std::vector<StoredRun> runs;
  for (const int64_t id : options.runIds) {
    if (!std::ranges::contains(runs, id, &StoredRun::id)) runs.push_back(store.loadRun(id));
  }
  return runs;
}

std::string describeRuns(const Store& store, const std::vector<StoredRun>& runs) {
  int64_t gameCount = 0;
  for (const StoredRun& run : runs) gameCount += run.getStoredGameCount();
  std::string text =
      fmt::format("{} games in {} run{} of {}", gameCount, runs.size(), runs.size() == 1 ? "" : "s",
                  std::filesystem::path(store.getDatabase().getPath()).filename().string());
  if (runs.size() > kMaxRunSections)
    text += fmt::format("; the newest {} are shown, and --run selects others", kMaxRunSections);
  if (gameCount > kMaxAutomaticMetricGameCount) text += "; --by groups their scores by a metric";
  return text;
}

// Returns the rated bots that get a section, the best first.
std::vector<Standings::Row> selectSectionBots(const Standings& standings, const ReportOptions& options,
                                              size_t runCount) {
  std::vector<Standings::Row> bots = standings.rows;
  // With a single run, a bot's section would repeat that run's.
  std::erase_if(bots, [&](const Standings::Row& row) {
    return options.bot.empty() ? runCount == 1 : !hasNameOrDigest(row.bot, options.bot);
  });
  return bots;
}

std::vector<RunLoss> selectGames(const Store& store, const std::vector<Standings::Row>& bots,
                                 std::span<const StoredRun> runs, LossLists& losses, size_t maxGameCount) {
  std::vector<const LossList*> botLists;
  botLists.reserve(bots.size());
  for (const Standings::Row& row : bots) botLists.push_back(&losses.byBot[row.bot.id]);
  std::vector<const LossList*> runLists;
  for (const StoredRun& run : runs) {
    for (const int loser : listLoserSides(run.listBotIds()))
      runLists.push_back(&losses.byRunSide[{run.id, loser}]);
  }
  return selectEmbeddedGames(store, botLists, runLists, maxGameCount);
}

void addResults(const Store& store, const ReportOptions& options, std::vector<Section>& sections,
                Json& data) {
  const std::vector<StoredRun> runs = selectReportRuns(store, options);
  const std::span<const StoredRun> sectionRuns =
      std::span(runs).first(std::min(runs.size(), kMaxRunSections));
  data["summary"] = describeRuns(store, runs);
  ScoreQuery query = options.query;
  query.addsDefaultDimensions = true;
  query.detailedRunIds.insert_range(sectionRuns | std::views::transform(&StoredRun::id));
  // Scanning a large file takes as long as everything else. A connection serves only one thread.
  std::future<ScoreTables> scores = std::async(std::launch::async, [&] {
    return computeScoreTables(Store(store.getDatabase().getPath()), runs, query);
  });
  Standings standings;
  if (options.runIds.empty())
    standings = computeStandings(store, options.anchor,
                                 runs.empty() ? RefereeConfig() : runs.front().gameConfig.referee);
  const std::vector<Standings::Row> bots = selectSectionBots(standings, options, runs.size());

  SectionInputs inputs{query, {}, loadLossLists(store, runs), loadMetricTotals(store.getDatabase())};
  const std::vector<RunLoss> games =
      selectGames(store, bots, sectionRuns, inputs.losses, options.maxReplayCount);
  data["games"] = encodeGames(games, options.maxReplayCount);
  inputs.scores = scores.get();

  if (!standings.rows.empty()) {
    sections.push_back(buildStandingsSection(standings));
    const MetricMeans means = computeMetricMeans(inputs.metricTotals, selectSameGameRuns(runs));
    if (!means.empty() && runs.size() > 1) sections.push_back({"Metrics", buildMetricBlocks(means)});
  }
  for (const Standings::Row& row : bots)
    sections.emplace_back(buildBotSection(row, inputs)).isExpanded = !options.bot.empty();
  for (const StoredRun& run : sectionRuns)
    sections.emplace_back(buildRunSection(store, run, inputs)).isExpanded = &run == runs.data();
  if (!options.runIds.empty() || !options.bot.empty()) return;
  for (const StoredTuning& tuning : loadTunings(store))
    sections.emplace_back(buildTuningSection(tuning)).isExpanded = runs.empty();
}

}  // namespace

std::string formatReportPage(const Store* store, const ReportOptions& options) {
  Json data = {{"summary", ""}, {"sections", Json::array()}, {"games", Json::object()}};
  std::vector<Section> sections;
  sections.reserve(options.trainingLogs.size());
  for (const std::string& path : options.trainingLogs) sections.push_back(buildTrainingSection(path));
  if (store != nullptr) addResults(*store, options, sections, data);
  for (const Section& section : sections) data["sections"].push_back(toJson(section));
  std::vector<std::string> assetNames = listViewerAssets();
  assetNames.insert(assetNames.end(), {"report.html", "log.html", "report.css", "blocks.js", "report.js"});
  return formatPage("turf report", assetNames, data);
}

}  // namespace turf
