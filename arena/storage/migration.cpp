#include "arena/storage/migration.hpp"

#include <fmt/core.h>
#include "arena/game/game_traits.hpp"
#include "arena/storage/games.hpp"

namespace turf {
namespace {

// A table follows those that refer to it.
constexpr std::array kSchema1Tables = {
    "tuning_values", "tuning_parameters", "tunings", "replays", "games", "runs", "bots"};

// In schema 1, planned_pairs was an SPRT's limit if the run had one.
constexpr const char* kCopyTablesSql = R"sql(
INSERT INTO bots SELECT * FROM old_bots;
INSERT INTO runs (id, bot_a, bot_b, first_seed, league, maps_digest, maps_file, maps, time_scale, memory_mb,
    planned_groups, sprt_model, sprt_elo0, sprt_elo1, sprt_alpha, sprt_beta, sprt_max_groups, started)
  SELECT id, bot_a, bot_b, first_seed, league, maps_digest, maps_file, maps, time_scale, memory_mb,
    iif(sprt_model IS NULL, planned_pairs, 0), sprt_model, sprt_elo0, sprt_elo1, sprt_alpha, sprt_beta,
    iif(sprt_model IS NULL, NULL, planned_pairs), started FROM old_runs;
INSERT INTO replays SELECT run, loser, pair, seat_a, old_replays.seed, fingerprint, margin, replay
  FROM old_replays JOIN old_games USING (run, pair, seat_a);
INSERT INTO tunings (id, digest, bot, planned_groups, confirmation, last_used) SELECT * FROM old_tunings;
INSERT INTO tuning_parameters SELECT * FROM old_tuning_parameters;
INSERT INTO tuning_values SELECT * FROM old_tuning_values;
)sql";

// Reads one row of old_games, and appends the game to `groups`.
void readSchema1Game(Statement& row, std::vector<GroupResult>& groups) {
  int64_t runId = 0;
  int64_t index = 0;
  int rotation = 0;
  int64_t seed = 0;
  int64_t hash = 0;
  GameResult game;
  game.sides.resize(kSeatCount);
  MapProperties map{};
  std::string name;
  row.readColumns(runId, index, rotation, seed, hash, game.sides[kA].score, game.sides[kB].score,
                  game.turnCount, map.width, map.height, name, map.grassFraction, map.scrap,
                  map.startDistance);
  game.hash = hash;
  for (const Symmetry symmetry : {Symmetry::kMirrored, Symmetry::kRotated, Symmetry::kNone}) {
    if (name == toString(symmetry)) map.symmetry = symmetry;
  }
  for (SideResult& side : game.sides) {
    row.readColumns(side.firstTurnMs, side.maxTurnMs, side.totalTurnMs, side.turnTimes,
                    side.skippedOrderCount, name, side.forfeitDetail, side.metrics);
    decodeSideColumns(name, side);
  }
  if (groups.empty() || groups.back().index != index) groups.push_back({index, seed, toAttributes(map), {}});
  groups.back().games.push_back(std::move(game));
}

void copyGames(const Database& database, int64_t runId) {
  constexpr size_t kBatchGroupCount = 4096;
  Statement rows =
      database.prepareQuery("SELECT * FROM old_games WHERE run = ? ORDER BY pair, seat_a", runId);
  std::vector<GroupResult> groups;
  while (rows.fetchRow()) {
    readSchema1Game(rows, groups);
    if (groups.size() >= kBatchGroupCount && groups.back().getSeatCount() == kSeatCount)
      insertGroups(database, runId, std::exchange(groups, {}));
  }
  insertGroups(database, runId, groups);
}

}  // namespace

void migrateFromSchema1(const Database& database, void (*createTables)(const Database&)) {
  for (const char* table : kSchema1Tables)
    database.executeSql(fmt::format("ALTER TABLE {0} RENAME TO old_{0}", table));
  createTables(database);
  database.executeSql(kCopyTablesSql);
  Statement runs = database.prepareQuery("SELECT id FROM old_runs");
  for (int64_t runId = 0; runs.fetchRow();) {
    runs.readColumns(runId);
    copyGames(database, runId);
  }
  for (const char* table : kSchema1Tables) database.executeSql(fmt::format("DROP TABLE old_{}", table));
}

}  // namespace turf
