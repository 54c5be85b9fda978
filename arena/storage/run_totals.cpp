#include "arena/storage/run_totals.hpp"

#include <nlohmann/json.hpp>
#include "arena/util/json.hpp"

namespace turf {
namespace {

void addOutcomeTotals(const Database& database, int64_t runId,
                      const std::vector<const GroupResult*>& groups) {
  RunOutcomes totals = loadRunOutcomes(database, runId);
  Statement row(database, "REPLACE INTO run_outcomes VALUES (?, ?, ?, ?, ?, ?, ?)");
  for (const auto& [side, opponentSide, matchup] : listSidePairings(loadLineupIds(database, runId))) {
    Outcomes& outcomes = totals[{runId, side, opponentSide}];
    for (const GroupResult* group : groups) outcomes.addGroup(*group, matchup, false);
    row.bindValues(runId, side, opponentSide, formatJson(outcomes.gameCounts),
                   formatJson(outcomes.groupCounts), outcomes.marginSum, outcomes.squaredMarginSum)
        .executeUpdate();
  }
}

void addMetricTotals(const Database& database, int64_t runId, const std::vector<const GroupResult*>& groups) {
  std::map<std::tuple<int, std::string, std::string>, MetricTotal> totals;
  const auto addMetrics = [&](int side, const std::string& text) {
    if (text.empty()) return;
    Json metrics = parseJson(text, "a game's metrics");
    for (const char* scope : {"player", "game"}) {
      for (const auto& entry : metrics[scope].items()) {
        if (!entry.value().is_number()) continue;
        const auto value = entry.value().get<double>();
        MetricTotal& total = totals[{side, scope, entry.key()}];
        ++total.count;
        total.sum += value;
        total.squaredSum += value * value;
      }
    }
  };
  for (const GroupResult* group : groups) {
    for (const GameResult& game : group->games) {
      addMetrics(kRefereeSide, game.metrics);
      for (int side = 0; side < group->getSeatCount(); ++side) addMetrics(side, game.sides[side].metrics);
    }
  }
  Statement row(
      database,
      "INSERT INTO run_metrics VALUES (?, ?, ?, ?, ?5, ?6, ?7)"
      " ON CONFLICT DO UPDATE SET count = count + ?5, sum = sum + ?6, squared_sum = squared_sum + ?7");
  for (const auto& [key, total] : totals) {
    const auto& [side, scope, name] = key;
    row.bindValues(runId, side, scope, name, total.count, total.sum, total.squaredSum).executeUpdate();
  }
}

}  // namespace

std::vector<SidePairing> listSidePairings(const std::vector<int64_t>& lineupIds) {
  const auto isFirstSide = [&](int side) {
    return std::ranges::find(lineupIds, lineupIds[side]) == lineupIds.begin() + side;
  };
  std::vector<SidePairing> pairings;
  for (int side = 0; side < std::ssize(lineupIds); ++side) {
    for (int opponentSide = side + 1; opponentSide < std::ssize(lineupIds); ++opponentSide) {
      if (!isFirstSide(side) || !isFirstSide(opponentSide)) continue;
      pairings.push_back(
          {side,
           opponentSide,
           {createMatchup(lineupIds, side).ownSides, createMatchup(lineupIds, opponentSide).ownSides}});
    }
  }
  return pairings;
}

std::vector<int64_t> loadLineupIds(const Database& database, int64_t runId) {
  Statement row = database.prepareQuery("SELECT bot_a, bot_b, bot_c, bot_d FROM runs WHERE id = ?", runId);
  std::vector<int64_t> ids(kMaxSeatCount);
  while (row.fetchRow()) {
    for (int64_t& id : ids) row.readColumns(id);
  }
  std::erase(ids, 0);
  if (ids.empty())
    throw std::runtime_error(database.getPath() + " has no run with ID " + std::to_string(runId));
  return ids;
}

void addToRunTotals(const Database& database, int64_t runId, const std::vector<const GroupResult*>& groups) {
  if (groups.empty()) return;
  const int64_t lastIndex = std::ranges::max(groups, {}, &GroupResult::index)->index;
  database
      .prepareQuery(
          "UPDATE runs SET stored_groups = stored_groups + ?, end_group = max(end_group, ?) WHERE id = ?",
          int64_t{std::ssize(groups)}, lastIndex + 1, runId)
      .executeUpdate();
  addOutcomeTotals(database, runId, groups);
  addMetricTotals(database, runId, groups);
}

RunOutcomes loadRunOutcomes(const Database& database, std::optional<int64_t> runId) {
  Statement rows = runId ? database.prepareQuery("SELECT * FROM run_outcomes WHERE run = ?", *runId)
                         : database.prepareQuery("SELECT * FROM run_outcomes");
  RunOutcomes totals;
  while (rows.fetchRow()) {
    RunOutcomes::key_type key;
    std::string gameCounts;
    std::string groupCounts;
    Outcomes outcomes;
    auto& [id, side, opponentSide] = key;
    rows.readColumns(id, side, opponentSide, gameCounts, groupCounts, outcomes.marginSum,
                     outcomes.squaredMarginSum);
    parseJson(gameCounts, database.getPath()).get_to(outcomes.gameCounts);
    parseJson(groupCounts, database.getPath()).get_to(outcomes.groupCounts);
    outcomes.distinctGroupCounts = outcomes.groupCounts;
    totals.emplace(key, std::move(outcomes));
  }
  return totals;
}

std::vector<MetricTotal> loadMetricTotals(const Database& database) {
  Statement rows = database.prepareQuery("SELECT * FROM run_metrics ORDER BY run, side, scope, name");
  std::vector<MetricTotal> totals;
  while (rows.fetchRow()) {
    auto& [runId, side, scope, name, count, sum, squaredSum] = totals.emplace_back();
    rows.readColumns(runId, side, scope, name, count, sum, squaredSum);
  }
  return totals;
}

}  // namespace turf
