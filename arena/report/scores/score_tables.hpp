// Bots' scores in stored games, filtered and grouped by any attribute or metric.
#pragma once

#include <map>
#include <set>
#include <span>

#include "arena/match/breakdown.hpp"
#include "arena/storage/store.hpp"

namespace turf {

// Above this many games, no metric is chosen automatically, because each adds to the time of a scan.
constexpr int64_t kMaxAutomaticMetricGameCount = 100000;

struct ScoreQuery {
  std::vector<std::string> filters;     // as for Filter; a game must pass all
  std::vector<std::string> dimensions;  // variable names
  bool addsDefaultDimensions = false;   // the seat, and the attributes and metrics that vary
  std::set<int64_t> detailedRunIds;     // the runs that get tables of their own
};

struct ScoreTable {
  int64_t gameCount = 0;
  EloEstimate estimate = estimateElo({});
  std::vector<BreakdownRow> attributeRows;  // includes the seat
  std::vector<BreakdownRow> metricRows;

  std::vector<BreakdownRow> listRows() const {
    std::vector<BreakdownRow> rows = attributeRows;
    rows.append_range(metricRows);
    return rows;
  }
};

struct ScoreTables {
  // Keyed by bot ID. Covers the runs that have the first run's game, except those of a bot against itself.
  std::map<int64_t, ScoreTable> byBot;
  // Keyed by run ID and the bot's first side.
  std::map<std::pair<int64_t, int>, ScoreTable> byRunSide;
};

// Scans the games once, in constant memory. Throws UsageError for an invalid filter or an unknown variable.
ScoreTables computeScoreTables(const Store& store, std::span<const StoredRun> runs, const ScoreQuery& query);

}  // namespace turf
