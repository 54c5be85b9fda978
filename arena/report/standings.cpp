#include "arena/report/standings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <ranges>

#include "arena/report/match_json.hpp"
#include "arena/report/match_text.hpp"
#include "arena/text/strings.hpp"

namespace turf {
namespace {

std::vector<std::string> listBotNames(const StoredRun& run) {
  return run.bots | std::views::transform(&StoredBot::name) | std::ranges::to<std::vector>();
}

std::string formatOpponentNames(const StoredRun& run) {
  const std::vector<std::string> names = listBotNames(run);
  return fmt::to_string(fmt::join(names.begin() + kB, names.end(), ", "));
}

}  // namespace

std::string formatRetiredSuffix(const Standings::Row& row) { return row.isRetired ? " (retired)" : ""; }

std::string formatStandings(const Standings& standings) {
  const std::vector<Standings::Row>& rows = standings.rows;
  if (rows.empty()) return "No two bots have met yet.\n";
  const bool hasMultipleGroups = rows.front().rating.group != rows.back().rating.group;
  std::vector<std::string> header = {"#", "bot", "Elo", "games", "score"};
  const size_t columnCount = std::min(rows.size(), kMaxCrossTableColumns);
  for (size_t column = 1; column <= columnCount; ++column) header.push_back(fmt::format("vs {}", column));
  TextTable table(header, "rl");
  for (size_t rowIndex = 0; rowIndex < rows.size(); ++rowIndex) {
    const auto& [bot, rating, total, gameCount, isRetired] = rows[rowIndex];
    if (rowIndex > 0 && rating.group != rows[rowIndex - 1].rating.group) table.addRow({});
    std::vector<std::string> cells = {
        std::to_string(rowIndex + 1), truncateForDisplay(bot.name) + formatRetiredSuffix(rows[rowIndex]),
        formatElo(rating), std::to_string(gameCount), formatPercent(total.computeMoments().mean)};
    for (const Outcomes& outcomes : standings.crossTable[rowIndex] | std::views::take(columnCount)) {
      cells.push_back(outcomes.getGameCount() == 0 ? "-" : formatPercent(outcomes.computeMoments().mean));
    }
    table.addRow(cells);
  }
  return table.toPlainText() +
         (hasMultipleGroups ? "No games connect these groups, so ratings compare only within one.\n" : "");
}

Json toJson(const Standings& standings) {
  Json ratings = Json::array();
  for (size_t rowIndex = 0; rowIndex < standings.rows.size(); ++rowIndex) {
    const auto& [bot, rating, total, gameCount, isRetired] = standings.rows[rowIndex];
    Json row = toJson(total);
    row["games"] = gameCount;
    row.update({{"bot", bot.name},
                {"digest", bot.digest},
                {"elo", rating.elo},
                {"elo_error", rating.error},
                {"elo_lower", rating.lowerElo},
                {"elo_upper", rating.upperElo},
                {"group", rating.group},
                {"retired", isRetired}});
    for (size_t opponentIndex = 0; opponentIndex < standings.rows.size(); ++opponentIndex) {
      const Outcomes& outcomes = standings.crossTable[rowIndex][opponentIndex];
      if (outcomes.getGameCount() > 0)
        row["against"][standings.rows[opponentIndex].bot.name] = toJson(outcomes);
    }
    ratings.push_back(std::move(row));
  }
  return {{"ratings", ratings}};
}

std::string formatRuns(const std::vector<StoredRun>& runs) {
  constexpr size_t kMaxListedRuns = 500;
  const size_t omittedCount = runs.size() - std::min(runs.size(), kMaxListedRuns);
  TextTable table({"run", "A", "B", "games", "maps", "started"}, "rllrll");
  for (const StoredRun& run : runs | std::views::drop(omittedCount)) {
    const bool isIncomplete = run.storedGroupCount < run.plannedGroupCount;
    table.addRow({std::to_string(run.id), truncateForDisplay(run.bots[kA].name),
                  truncateForDisplay(formatOpponentNames(run)),
                  std::to_string(run.getStoredGameCount()) +
                      (isIncomplete ? fmt::format(" of {}", run.getSeatCount() * run.plannedGroupCount) : ""),
                  truncateForDisplay(run.gameConfig.mapSource.describeRange(
                      isIncomplete ? run.plannedGroupCount : run.storedGroupCount)),
                  run.startTime});
  }
  return table.toPlainText() +
         (omittedCount > 0 ? fmt::format("{} older runs are omitted; --json lists all.\n", omittedCount)
                           : "");
}

Json toJson(const std::vector<StoredRun>& runs) {
  Json list = Json::array();
  for (const StoredRun& run : runs) {
    list.push_back(
        {{"run", run.id},
         {"bots", listBotNames(run)},
         {"games", run.getStoredGameCount()},
         {"planned_games",
          run.getSeatCount() * std::max(run.plannedGroupCount, run.test ? run.test->getMaxGroupCount() : 0)},
         {"started", run.startTime}});
  }
  return list;
}

}  // namespace turf
