// Per-run aggregates. They change in the same transaction as the run's games, so listings, ratings and metric
// means need not scan the games.
#pragma once

#include <map>
#include "arena/match/outcomes.hpp"
#include "arena/storage/sqlite.hpp"

namespace turf {

// Two distinct bots of a lineup, each identified by its first side.
struct SidePairing {
  int side;
  int opponentSide;  // greater than `side`
  Matchup matchup;
};

std::vector<SidePairing> listSidePairings(const std::vector<int64_t>& lineupIds);
// Returns the bot ID of each side of a run.
std::vector<int64_t> loadLineupIds(const Database& database, int64_t runId);

// Call within the transaction that inserted `groups`.
void addToRunTotals(const Database& database, int64_t runId, const std::vector<const GroupResult*>& groups);

// Keyed by run ID, SidePairing::side and SidePairing::opponentSide. Every group counts as distinct.
using RunOutcomes = std::map<std::tuple<int64_t, int, int>, Outcomes>;
// Loads one run's totals, or those of all runs.
RunOutcomes loadRunOutcomes(const Database& database, std::optional<int64_t> runId = std::nullopt);

constexpr int kRefereeSide = -1;

// The sum of one numeric metric over the games that report it. Per-turn metrics have no totals.
struct MetricTotal {
  int64_t runId = 0;
  int side = kA;      // or kRefereeSide
  std::string scope;  // "player" or "game"
  std::string name;
  int64_t count = 0;
  double sum = 0;
  double squaredSum = 0;
};

// Sorted by run, side, scope and name.
std::vector<MetricTotal> loadMetricTotals(const Database& database);

}  // namespace turf
