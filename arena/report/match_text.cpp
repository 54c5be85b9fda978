#include "arena/report/match_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "arena/text/strings.hpp"

namespace turf {
namespace {

using SummaryFields = std::vector<std::pair<std::string, std::string>>;

const char* getMapIdLabel(const MatchSummary& summary) {
  return summary.gameConfig.mapSource.isGenerated() ? "seed" : "map";
}

std::string describeMatch(const MatchSummary& summary) {
  const Outcomes& outcomes = summary.statistics.getOutcomes();
  const bool isContiguous = outcomes.getGroupCount() == summary.endGroupIndex;
  return fmt::format("{} against {}: {} games on {}{}{}", truncateForDisplay(summary.names[kA]),
                     truncateForDisplay(summary.names[kB]), outcomes.getGameCount(),
                     isContiguous ? "" : "some of ",
                     summary.gameConfig.mapSource.describeRange(summary.endGroupIndex),
                     summary.interrupted ? " (interrupted)" : "");
}

std::string describeSprt(const SequentialTest& test, const MatchSummary& summary) {
  const Sprt& sprt = test.getSprt();
  const SprtResult sprtResult = test.getResult();
  const bool usedAllGames = test.getGroupCount() == summary.statistics.getOutcomes().getGroupCount();
  const std::string conclusion = sprtResult == SprtResult::kUndecided
                                     ? "undecided"
                                     : fmt::format("{} accepted, nearer {:g} than {:g}", toString(sprtResult),
                                                   sprtResult == SprtResult::kH1 ? sprt.elo1 : sprt.elo0,
                                                   sprtResult == SprtResult::kH1 ? sprt.elo0 : sprt.elo1);
  return fmt::format(
      "{}: LLR {:.2f} in ({:.2f}, {:.2f}), {} Elo [{:g}, {:g}]{}", conclusion, test.getLlr(),
      sprt.getLowerBound(), sprt.getUpperBound(), toString(sprt.model), sprt.elo0, sprt.elo1,
      usedAllGames ? ""
                   : fmt::format(", on the first {} games", test.getGroupCount() * summary.getSeatCount()));
}

SummaryFields::value_type describeGroupCounts(const OutcomeCounts& counts, int seatCount) {
  if (seatCount == kMinSeatCount)
    return {"Pairs", fmt::format("{} scored 0, ½, 1, 1½, 2", fmt::join(counts, ", "))};
  return {"Groups", fmt::format("{} scored from 0% to 100% in equal steps", fmt::join(counts, ", "))};
}

void addExcusedTurnsField(const MatchStatistics& statistics, SummaryFields& fields) {
  const BotStatistics& first = statistics.getBotStatistics(kA);
  const BotStatistics& second = statistics.getBotStatistics(kB);
  if (first.excusedTurnCount + second.excusedTurnCount == 0) return;
  fields.emplace_back(
      "Load",
      fmt::format("scheduler delay was deducted from {} late turns of A in {} games, and {} of B in {}",
                  first.excusedTurnCount, first.excusedGameCount, second.excusedTurnCount,
                  second.excusedGameCount));
}

SummaryFields buildSummaryFields(const MatchSummary& summary) {
  const Outcomes& outcomes = summary.statistics.getOutcomes();
  const EloEstimate estimate = outcomes.computeEloEstimate();
  const NormalizedElo normalized = computeNormalizedElo(outcomes.computeMoments());

  SummaryFields fields = {
      {"Score", fmt::format("{}: {} won, {} drawn, {} lost", formatPercent(estimate.score),
                            outcomes.getWinCount(), outcomes.getDrawCount(), outcomes.getLossCount())},
      {"Elo", fmt::format("{} at 95%; normalised {}; {} likely to be the stronger", formatElo(estimate),
                          formatElo(normalized.elo, normalized.error), formatPercent(estimate.los))},
      describeGroupCounts(outcomes.groupCounts, summary.getSeatCount()),
      {"Margin",
       fmt::format("{:+.2f} ± {:.2f} {} a game", outcomes.computeMeanMargin(), outcomes.computeMarginError(),
                   getGameTraits(summary.gameConfig.referee).scoreUnit)}};
  if (outcomes.getDuplicateGroupCount() > 0) {
    fields.emplace_back("Repeats",
                        fmt::format("{} {} repeated an earlier one move for move, and add no certainty",
                                    outcomes.getDuplicateGroupCount(),
                                    summary.getSeatCount() == kMinSeatCount ? "pairs" : "groups"));
  }
  if (summary.test) fields.emplace_back("SPRT", describeSprt(*summary.test, summary));
  addExcusedTurnsField(summary.statistics, fields);
  if (summary.playedGameCount > 0) {
    fields.emplace_back("Speed", fmt::format("{:.1f} games a second for {:.1f} s",
                                             summary.computeGamesPerSecond(), summary.elapsedSeconds));
  }
  if (const int64_t storedGameCount = outcomes.getGameCount() - summary.playedGameCount; summary.runId != 0) {
    fields.emplace_back(
        "Stored",
        fmt::format("as run {}", summary.runId) +
            (storedGameCount > 0 ? fmt::format(", which held {} of these games already", storedGameCount)
                                 : ""));
  }
  return fields;
}

std::string describeForfeits(const BotStatistics& statistics) {
  std::vector<std::string> reasonCounts;
  for (size_t reasonIndex = 1; reasonIndex < kForfeitReasonNames.size(); ++reasonIndex) {
    if (statistics.gameCountsByReason[reasonIndex] > 0)
      reasonCounts.push_back(
          fmt::format("{} {}", statistics.gameCountsByReason[reasonIndex], kForfeitReasonNames[reasonIndex]));
  }
  return reasonCounts.empty() ? "0" : fmt::to_string(fmt::join(reasonCounts, ", "));
}

TextTable buildTimingTable(const MatchSummary& summary) {
  // An external referee reports no orders or turn times.
  if (!summary.gameConfig.referee.isBuiltin()) {
    TextTable forfeitTable({"bot", "forfeits"}, "l");
    for (const int role : {kA, kB})
      forfeitTable.addRow({truncateForDisplay(summary.names[role]),
                           describeForfeits(summary.statistics.getBotStatistics(role))});
    return forfeitTable;
  }
  TextTable table(
      {"bot", "forfeits", "skipped orders", "blocked moves", "ms: mean", "99.9%", "worst", "first turn"},
      "l");
  const auto formatMs = [](double timeMs) { return fmt::format("{:.2f}", timeMs); };
  for (const int role : {kA, kB}) {
    const BotStatistics& statistics = summary.statistics.getBotStatistics(role);
    table.addRow({truncateForDisplay(summary.names[role]), describeForfeits(statistics),
                  std::to_string(statistics.skippedOrderCount), std::to_string(statistics.blockedMoveCount),
                  formatMs(statistics.getMeanTurnMs()), formatMs(statistics.getP999TurnMs()),
                  formatMs(statistics.maxTurnMs), formatMs(statistics.maxFirstTurnMs)});
  }
  return table;
}

TextTable buildWorstMapsTable(const MatchSummary& summary) {
  const std::vector<AttributeColumn>& columns = getGameTraits(summary.gameConfig.referee).columns;
  std::vector<std::string> header = {fmt::format("worst {}s", getMapIdLabel(summary))};
  std::string alignments = "l";
  for (const AttributeColumn& column : columns) {
    header.push_back(column.header);
    alignments += column.alignment;
  }
  for (int seat = 0; seat < summary.getSeatCount(); ++seat)
    header.push_back(fmt::format("{}in seat {}", seat == 0 ? "margin " : "", seat));
  TextTable table(header, alignments);
  for (const LostMap& lostMap : summary.statistics.getWorstMaps()) {
    std::vector<std::string> row = {std::to_string(lostMap.seed)};
    for (const AttributeColumn& column : columns) row.push_back(column.formatCell(lostMap.attributes));
    for (const double margin : lostMap.margins) row.push_back(fmt::format("{:+g}", margin));
    table.addRow(row);
  }
  return table;
}

// Estimate is EloEstimate or Rating.
template <class Estimate>
std::string formatEloInterval(const Estimate& estimate) {
  constexpr double kMaxEndErrorElo = 1;
  if (std::abs(estimate.elo - estimate.error - estimate.lowerElo) <= kMaxEndErrorElo &&
      std::abs(estimate.elo + estimate.error - estimate.upperElo) <= kMaxEndErrorElo)
    return formatElo(estimate.elo, estimate.error);
  return fmt::format("{:+.1f} ({:+.1f} to {:+.1f})", estimate.elo, estimate.lowerElo, estimate.upperElo);
}

}  // namespace

TextTable buildBreakdownTable(const std::vector<BreakdownRow>& rows) {
  TextTable table({"by", "class", "games", "score", "Elo", "score at 95%"}, "ll");
  std::string dimension;
  for (const BreakdownRow& row : rows) {
    table.addRow({row.dimension == dimension ? "" : truncateForDisplay(row.dimension),
                  truncateForDisplay(row.label), std::to_string(row.gameCount),
                  formatPercent(row.estimate.score), formatElo(row.estimate),
                  formatScoreInterval(row.estimate)});
    dimension = row.dimension;
  }
  return table;
}

std::string formatSummary(const MatchSummary& summary, bool includeBreakdown) {
  return formatSummary(summary, includeBreakdown ? summary.statistics.getBreakdown().buildRows()
                                                 : std::vector<BreakdownRow>());
}

std::string formatSummary(const MatchSummary& summary, const std::vector<BreakdownRow>& breakdownRows) {
  const bool includeBreakdown = !breakdownRows.empty();
  std::string text = describeMatch(summary) + "\n";
  if (summary.statistics.getOutcomes().getGameCount() == 0) return text;
  text += '\n';
  for (const auto& [label, fieldText] : buildSummaryFields(summary))
    text += fmt::format("  {:8}{}\n", label, fieldText);
  text += '\n' + buildTimingTable(summary).toPlainText();
  if (includeBreakdown) text += '\n' + buildBreakdownTable(breakdownRows).toPlainText();
  const std::vector<LostMap>& worstMaps = summary.statistics.getWorstMaps();
  if (worstMaps.empty()) return text;
  if (includeBreakdown) text += '\n' + buildWorstMapsTable(summary).toPlainText();
  const std::string command = summary.formatReproductionCommand(worstMaps.front());
  return command.empty() ? text : text + "\nTo play a loss on the worst map again:\n  " + command + '\n';
}

std::string formatMarkdown(const MatchSummary& summary) {
  std::string text = escapeMarkdown(describeMatch(summary)) + "\n\n";
  for (const auto& [label, fieldText] : buildSummaryFields(summary))
    text += fmt::format("- **{}** {}\n", label, escapeMarkdown(fieldText));
  text += '\n' + buildTimingTable(summary).toMarkdown();
  text += "\n<details><summary>Where it wins and loses</summary>\n\n" +
          buildBreakdownTable(summary.statistics.getBreakdown().buildRows()).toMarkdown();
  if (!summary.statistics.getWorstMaps().empty()) text += '\n' + buildWorstMapsTable(summary).toMarkdown();
  return text + "\n</details>\n";
}

std::string formatProgress(const MatchSummary& summary) {
  const EloEstimate estimate = summary.statistics.getOutcomes().computeEloEstimate();
  const std::string text = "Elo " + formatElo(estimate);
  return summary.test ? text + fmt::format(", LLR {:.2f}", summary.test->getLlr()) : text;
}

std::string describeForfeit(const MatchSummary& summary, const Forfeit& forfeit) {
  return fmt::format("{} (bot {}) forfeits, {} {}, seat {}{}: {}: {}",
                     truncateForDisplay(summary.sideNames[forfeit.side]), getSideLetter(forfeit.side),
                     getMapIdLabel(summary), forfeit.seed, forfeit.seat,
                     forfeit.turn > 0 ? fmt::format(", turn {}", forfeit.turn) : "", toString(forfeit.reason),
                     forfeit.detail);
}

std::string describeRegression(const MatchSummary& summary, RegressionVerdict verdict) {
  const std::string eloText = formatElo(summary.statistics.getOutcomes().computeEloEstimate()) + " Elo";
  switch (verdict) {
    case RegressionVerdict::kMoreForfeits:
      return fmt::format("Regression: the new version forfeited {} games",
                         summary.statistics.getBotStatistics(kA).getForfeitCount());
    case RegressionVerdict::kSprtFailed:
      return "The change failed its sequential test: " + eloText;
    case RegressionVerdict::kWeaker:
      return "Regression: " + eloText;
    case RegressionVerdict::kSprtPassed:
      return "The change passed its sequential test: " + eloText;
    case RegressionVerdict::kStronger:
      return "Improvement: " + eloText;
    case RegressionVerdict::kNoDifference:
      break;
  }
  return "No regression found: " + eloText;
}

std::string formatElo(const EloEstimate& estimate) { return formatEloInterval(estimate); }
std::string formatElo(const Rating& rating) { return formatEloInterval(rating); }
std::string formatElo(double elo, double error) {
  constexpr double kMinPrintedElo = 0.05;  // a smaller negative value would print as -0.0
  return fmt::format("{:+.1f} ± {:.1f}", std::abs(elo) < kMinPrintedElo ? 0 : elo, error);
}

std::string formatScoreInterval(const EloEstimate& estimate) {
  return formatPercent(convertEloToScore(estimate.lowerElo)) + " to " +
         formatPercent(convertEloToScore(estimate.upperElo));
}

std::string formatPercent(double fraction) {
  constexpr double kPercent = 100;
  return fmt::format("{:.1f}%", fraction * kPercent);
}

}  // namespace turf
