#include <fmt/core.h>

#include <cmath>
#include <ranges>

#include "arena/report/html/sections.hpp"
#include "arena/report/match_text.hpp"
#include "arena/report/score_output.hpp"
#include "arena/report/scores/game_variables.hpp"
#include "arena/report/standings.hpp"
#include "arena/storage/replays.hpp"

namespace turf {
namespace {

constexpr double kPercent = 100;

std::string formatWinDrawLoss(const Outcomes& outcomes) {
  return fmt::format("{}-{}-{}", outcomes.getWinCount(), outcomes.getDrawCount(), outcomes.getLossCount());
}

Block buildCrossTableBlock(const Standings& standings) {
  TableBlock table{{"Bot", "Elo", "Won-drawn-lost"}};
  for (size_t rowIndex = 0; rowIndex < standings.rows.size(); ++rowIndex) {
    const auto& [bot, rating, total, gameCount, isRetired] = standings.rows[rowIndex];
    if (rowIndex < kMaxCrossTableColumns) table.header.push_back(fmt::format("v {}", rowIndex + 1));
    std::vector<TableCell>& row = table.rows.emplace_back();
    row = {{fmt::format("{}. {}{}", rowIndex + 1, bot.name, formatRetiredSuffix(standings.rows[rowIndex]))},
           {formatElo(rating)},
           {formatWinDrawLoss(total)}};
    for (const Outcomes& outcomes :
         standings.crossTable[rowIndex] | std::views::take(kMaxCrossTableColumns)) {
      const double score = outcomes.computeMoments().mean;
      row.push_back(
          outcomes.getGameCount() == 0
              ? TableCell{""}
              : TableCell{fmt::format("{} of {}", formatPercent(score), outcomes.getGameCount()), score});
    }
  }
  return {"Cross table: each bot's score against the others", table};
}

Block buildResultBlock(const MatchSummary& summary) {
  const Outcomes& outcomes = summary.statistics.getOutcomes();
  const EloEstimate estimate = outcomes.computeEloEstimate();
  return {fmt::format("{}, on {}", summary.names[kA],
                      summary.gameConfig.mapSource.describeRange(summary.endGroupIndex)),
          TableBlock{{"Won-drawn-lost", "Score", "Elo", "Likelihood of superiority",
                      "Margin in " + getGameTraits(summary.gameConfig.referee).scoreUnit,
                      summary.getSeatCount() == kMinSeatCount ? "Repeated pairs" : "Repeated groups"},
                     {{{formatWinDrawLoss(outcomes)},
                       {formatPercent(estimate.score), estimate.score},
                       {formatElo(estimate)},
                       {formatPercent(estimate.los)},
                       {formatElo(outcomes.computeMeanMargin(), outcomes.computeMarginError())},
                       {std::to_string(outcomes.getDuplicateGroupCount())}}}}};
}

Block buildSprtChart(const Sprt& sprt, const std::vector<SprtPoint>& path) {
  ChartLine llrLine{"log-likelihood ratio"};
  for (const auto& [gameCount, llr] : path) llrLine.points.push_back({static_cast<double>(gameCount), llr});
  const double gameCount = llrLine.points.back()[0];
  const auto createBoundLine = [&](const std::string& name, double llr) {
    return ChartLine{name, {{0, llr}, {gameCount, llr}}, true};
  };
  return {fmt::format("SPRT of {} against {} {} Elo: {}", sprt.elo0, sprt.elo1, toString(sprt.model),
                      toString(sprt.classifyLlr(path.back().llr))),
          LineChartBlock{"games",
                         "LLR",
                         {llrLine, createBoundLine("H1 above", sprt.getUpperBound()),
                          createBoundLine("H0 below", sprt.getLowerBound())}}};
}

Interval toScoreInterval(const std::string& label, int64_t gameCount, const EloEstimate& estimate) {
  return {label, kPercent * estimate.score, kPercent * convertEloToScore(estimate.lowerElo),
          kPercent * convertEloToScore(estimate.upperElo),
          fmt::format("{} of {}", formatPercent(estimate.score), gameCount)};
}

// An unbounded end is drawn at the rating's error, and named in the note.
Interval toRatingInterval(const Standings::Row& row) {
  const Rating& rating = row.rating;
  const bool isBounded = std::isfinite(rating.upperElo - rating.lowerElo);
  return {row.bot.name + formatRetiredSuffix(row), rating.elo,
          std::isfinite(rating.lowerElo) ? rating.lowerElo : rating.elo - rating.error,
          std::isfinite(rating.upperElo) ? rating.upperElo : rating.elo + rating.error,
          isBounded ? "" : formatElo(rating)};
}

// These plot scores, because the Elo of a class without a loss depends only on its number of games.
void addScoreCharts(const std::string& botName, const ScoreTable& table, const ScoreQuery& query,
                    std::vector<Block>& blocks) {
  const auto addChart = [&](const char* grouping, const std::vector<BreakdownRow>& rows) {
    IntervalChartBlock chart{"score in %", {toScoreInterval("all", table.gameCount, table.estimate)}};
    for (const BreakdownRow& row : rows)
      chart.intervals.push_back(
          toScoreInterval(row.dimension + ' ' + row.label, row.gameCount, row.estimate));
    blocks.push_back({fmt::format("By {}: the score of {}{}, with 95% intervals", grouping, botName,
                                  describeFilters(query)),
                      chart});
  };
  if (table.gameCount == 0) {
    blocks.push_back({botName + describeFilters(query), TextBlock{"No games"}});
    return;
  }
  addChart("map and seat", table.attributeRows);
  if (!table.metricRows.empty()) addChart("metric", table.metricRows);
}

Block buildTurnTimeChart(const MatchSummary& summary) {
  LineChartBlock chart{"ms", "% of turns answered by then", {}, true};
  for (const int role : {kA, kB}) {
    const BotStatistics& statistics = summary.statistics.getBotStatistics(role);
    ChartLine& line = chart.lines.emplace_back(ChartLine{summary.names[role]});
    int64_t cumulativeCount = 0;
    for (const auto& [upperBoundMs, turnCount] : statistics.turnTimes.listBuckets()) {
      cumulativeCount += turnCount;
      line.points.push_back({upperBoundMs, kPercent * static_cast<double>(cumulativeCount) /
                                               static_cast<double>(statistics.turnCount)});
    }
  }
  const double limitMs = summary.gameConfig.limits.getTimeoutMs(1);
  chart.lines.push_back({"limit", {{limitMs, 0}, {limitMs, kPercent}}, true});
  return {"Turn times, first turns aside", chart};
}

Block buildTimingBlock(const MatchSummary& summary) {
  TableBlock table{{"Bot", "Mean ms", "99.9% ms", "Worst ms", "Worst first turn ms", "Skipped orders",
                    "Blocked moves", "Turns excused for load", "Forfeits"}};
  for (const int role : {kA, kB}) {
    const BotStatistics& statistics = summary.statistics.getBotStatistics(role);
    std::vector<TableCell>& row = table.rows.emplace_back(1, TableCell{summary.names[role]});
    for (const double ms : {statistics.getMeanTurnMs(), statistics.getP999TurnMs(), statistics.maxTurnMs,
                            statistics.maxFirstTurnMs}) {
      row.push_back({fmt::format("{:.2f}", ms)});
    }
    for (const int64_t count : {statistics.skippedOrderCount, statistics.blockedMoveCount,
                                statistics.excusedTurnCount, statistics.getForfeitCount()})
      row.push_back({std::to_string(count)});
  }
  return {"Timing and errors", table};
}

Block buildForfeitBlock(const MatchSummary& summary) {
  TextBlock list;
  for (const Forfeit& forfeit : summary.statistics.getForfeits())
    list.text += describeForfeit(summary, forfeit) + '\n';
  const int64_t forfeitCount = summary.statistics.getBotStatistics(kA).getForfeitCount() +
                               summary.statistics.getBotStatistics(kB).getForfeitCount();
  return {fmt::format("Forfeits ({} of {})", summary.statistics.getForfeits().size(), forfeitCount), list};
}

void addLossTable(const std::string& botName, const LossList& losses, std::vector<Block>& blocks) {
  if (losses.empty()) return;
  const bool isBuiltin = losses.front().run->gameConfig.referee.isBuiltin();
  TableBlock table{{"Game", "Against", "Margin", isBuiltin ? "Replay" : "Log"}};
  for (const RunLoss& runLoss : losses) {
    const auto& [run, loss] = runLoss;
    table.rows.push_back(
        {{fmt::format("{} {}, seat {}", run->gameConfig.mapSource.isGenerated() ? "seed" : "map", loss.seed,
                      mapSideToSeat(loss.loser, loss.rotation, run->getSeatCount()))},
         {listPerspectives(*run)[loss.loser].opponentNames},
         {fmt::format("{:g}", loss.margin)},
         {fmt::format("with --run {}", run->id), std::nullopt, runLoss.formatGameKey()}});
  }
  blocks.push_back({"Worst losses of " + botName, table});
}

// Returns a default-constructed value if `map` lacks `key`.
template <class Map>
Map::mapped_type getOrDefault(const Map& map, const typename Map::key_type& key) {
  const auto entry = map.find(key);
  return entry != map.end() ? entry->second : typename Map::mapped_type();
}

}  // namespace

Section buildStandingsSection(const Standings& standings) {
  // Ratings are comparable only within a connected component, so each group gets a separate chart.
  std::map<int, IntervalChartBlock> groups;
  for (const Standings::Row& row : standings.rows) {
    IntervalChartBlock& chart = groups.try_emplace(row.rating.group, IntervalChartBlock{"Elo"}).first->second;
    chart.intervals.push_back(toRatingInterval(row));
  }
  Section section{"Ratings"};
  for (const auto& [group, chart] : groups) {
    section.blocks.push_back(
        {groups.size() > 1 ? "A group that played no other, with 95% intervals" : "With 95% intervals",
         chart});
  }
  section.blocks.push_back(buildCrossTableBlock(standings));
  return section;
}

std::vector<Block> buildMetricBlocks(const MetricMeans& means) {
  constexpr size_t kMaxTableCount = 20;
  const std::vector<MetricGrid> grids = buildMetricGrids(means);
  std::vector<Block> blocks;
  for (const MetricGrid& grid : grids | std::views::take(kMaxTableCount)) {
    TableBlock table{grid.front()};
    for (const std::vector<std::string>& texts : grid | std::views::drop(1)) {
      std::vector<TableCell>& row = table.rows.emplace_back();
      for (const std::string& text : texts) row.push_back({text});
    }
    blocks.push_back({"Mean of each metric, with its 95% interval", table});
  }
  if (grids.size() > kMaxTableCount)
    blocks.push_back({"Further metrics", TextBlock{fmt::format("turf results lists all {}", means.size())}});
  return blocks;
}

Section buildBotSection(const Standings::Row& row, const SectionInputs& inputs) {
  Section section{fmt::format("Bot {}{} against all opponents, {} Elo in {} games", row.bot.name,
                              formatRetiredSuffix(row), formatElo(row.rating), row.gameCount)};
  addScoreCharts(row.bot.name, getOrDefault(inputs.scores.byBot, row.bot.id), inputs.query, section.blocks);
  addLossTable(row.bot.name, getOrDefault(inputs.losses.byBot, row.bot.id), section.blocks);
  return section;
}

Section buildRunSection(const Store& store, const StoredRun& run, const SectionInputs& inputs) {
  const MatchSummary summary = loadMatchSummary(store, run);
  const Outcomes& outcomes = summary.statistics.getOutcomes();
  Section section{fmt::format("Run {}: {} against {}, {} Elo in {} games", run.id, summary.names[kA],
                              summary.names[kB], formatElo(outcomes.computeEloEstimate()),
                              outcomes.getGameCount())};
  std::vector<Block>& blocks = section.blocks;
  // An external referee reports no orders or turn times.
  const bool hasTimings = run.gameConfig.referee.isBuiltin();
  blocks = {buildResultBlock(summary)};
  if (hasTimings) blocks.push_back(buildTimingBlock(summary));
  blocks.append_range(buildMetricBlocks(computeMetricMeans(inputs.metricTotals, {&run, 1})));
  if (run.test)
    blocks.push_back(
        buildSprtChart(run.test->getSprt(), loadSprtTrajectory(store, run, kMaxChartPoints - 1)));
  const std::vector<int> sides = listLoserSides(run.listBotIds());
  for (const int side : sides)
    addScoreCharts(summary.sideNames[side], getOrDefault(inputs.scores.byRunSide, {run.id, side}),
                   inputs.query, blocks);
  if (hasTimings) blocks.push_back(buildTurnTimeChart(summary));
  if (!summary.statistics.getForfeits().empty()) blocks.push_back(buildForfeitBlock(summary));
  for (const int side : sides)
    addLossTable(summary.sideNames[side], getOrDefault(inputs.losses.byRunSide, {run.id, side}), blocks);
  return section;
}

}  // namespace turf
