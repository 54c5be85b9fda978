#include "arena/storage/schema.hpp"

#include <fmt/core.h>
#include <stdexcept>
#include "arena/storage/games.hpp"
#include "arena/storage/migration.hpp"

namespace turf {
namespace {

constexpr int kApplicationId = 0x74757266;  // "turf"

// The database uses SQLite's default rollback journal. Unlike WAL mode, it works on network file systems and
// keeps all committed games in the single file that users copy. `{}` stands for the columns of the four
// sides.
constexpr const char* kSchemaSql = R"sql(
CREATE TABLE bots (
  id INTEGER PRIMARY KEY,
  digest TEXT NOT NULL UNIQUE, -- of its content
  name TEXT NOT NULL,
  spec TEXT NOT NULL
);
CREATE TABLE bot_files ( -- files that a bot was seen to load during its games
  digest TEXT NOT NULL, origin TEXT NOT NULL, path TEXT NOT NULL, content TEXT NOT NULL,
  PRIMARY KEY (digest, origin, path, content)
) WITHOUT ROWID;
CREATE TABLE league_bots ( -- named members of the league
  name TEXT PRIMARY KEY COLLATE NOCASE,
  bot INTEGER NOT NULL REFERENCES bots,
  snapshot TEXT NOT NULL, -- the name of the directory with its copied files
  directory TEXT NOT NULL DEFAULT '', command TEXT NOT NULL DEFAULT '', -- with {{snapshot}} for that directory
  builtin_digest TEXT NOT NULL DEFAULT '', -- of the built-in bots' sources; empty for other bots
  retired INTEGER NOT NULL DEFAULT 0,
  added TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
);
CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  bot_a INTEGER NOT NULL REFERENCES bots,
  bot_b INTEGER NOT NULL REFERENCES bots,
  bot_c INTEGER NOT NULL DEFAULT 0, bot_d INTEGER NOT NULL DEFAULT 0, -- 0 if the game has fewer seats
  referee_digest TEXT NOT NULL DEFAULT '', -- these two are empty for the built-in referee
  referee TEXT NOT NULL DEFAULT '',
  first_seed INTEGER NOT NULL,
  league INTEGER NOT NULL,
  maps_digest TEXT NOT NULL, -- these three are empty for generated maps
  maps_file TEXT NOT NULL,
  maps TEXT NOT NULL,
  time_scale REAL NOT NULL,
  memory_mb INTEGER NOT NULL,
  planned_groups INTEGER NOT NULL DEFAULT 0, -- by commands without an SPRT
  stored_groups INTEGER NOT NULL DEFAULT 0,
  end_group INTEGER NOT NULL DEFAULT 0, -- the largest stored group_index + 1
  sprt_model TEXT, sprt_elo0 REAL, sprt_elo1 REAL, sprt_alpha REAL, sprt_beta REAL, sprt_max_groups INTEGER,
  started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
  UNIQUE (bot_a, bot_b, bot_c, bot_d, referee_digest, first_seed, league, maps_digest, time_scale, memory_mb)
);
CREATE TABLE games (
  run INTEGER NOT NULL REFERENCES runs,
  group_index INTEGER NOT NULL,
  rotation INTEGER NOT NULL, -- side A's seat; the other sides follow cyclically
  seed INTEGER NOT NULL, -- or the map's number in its file
  hash INTEGER NOT NULL, -- equal for games with the same seed and moves
  turns INTEGER NOT NULL,
  attributes TEXT, -- the seed's, as tab-separated names and values; only in rotation 0
  metrics TEXT, -- the referee's, as JSON
{}  PRIMARY KEY (run, group_index, rotation)
) WITHOUT ROWID;
CREATE TABLE run_outcomes ( -- totals of the games table, for each two distinct bots of a run
  run INTEGER NOT NULL REFERENCES runs,
  side INTEGER NOT NULL, opponent_side INTEGER NOT NULL, -- each bot's first side; 0 is A
  game_counts TEXT NOT NULL, group_counts TEXT NOT NULL, -- JSON arrays, indexed by half points
  margin_sum REAL NOT NULL, squared_margin_sum REAL NOT NULL,
  PRIMARY KEY (run, side, opponent_side)
) WITHOUT ROWID;
CREATE TABLE run_metrics ( -- totals of the games table's numeric metrics
  run INTEGER NOT NULL REFERENCES runs,
  side INTEGER NOT NULL, -- -1 for the referee
  scope TEXT NOT NULL, -- 'player' or 'game'
  name TEXT NOT NULL,
  count INTEGER NOT NULL, sum REAL, squared_sum REAL,
  PRIMARY KEY (run, side, scope, name)
) WITHOUT ROWID;
CREATE TABLE replays ( -- each bot's worst losses
  run INTEGER NOT NULL REFERENCES runs,
  loser INTEGER NOT NULL, -- the bot's first side
  group_index INTEGER NOT NULL,
  rotation INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  hash INTEGER NOT NULL,
  margin REAL NOT NULL,
  replay TEXT NOT NULL,
  PRIMARY KEY (run, loser, group_index, rotation)
);
CREATE TABLE tunings (
  id INTEGER PRIMARY KEY,
  digest TEXT NOT NULL UNIQUE, -- of the bot and all the settings
  bot TEXT NOT NULL,
  planned_groups INTEGER NOT NULL,
  confirmation INTEGER REFERENCES runs,
  last_used INTEGER NOT NULL, -- larger is later
  games_per_group INTEGER NOT NULL DEFAULT 2
);
CREATE TABLE tuning_opponents ( -- the pool; no rows for self-play
  tuning INTEGER NOT NULL REFERENCES tunings,
  opponent_index INTEGER NOT NULL,
  spec TEXT NOT NULL,
  tuned_run INTEGER REFERENCES runs, start_run INTEGER REFERENCES runs, -- the confirmation against it
  PRIMARY KEY (tuning, opponent_index)
);
CREATE TABLE tuning_parameters (
  tuning INTEGER NOT NULL REFERENCES tunings,
  parameter_index INTEGER NOT NULL,
  name TEXT NOT NULL, type INTEGER NOT NULL, start REAL NOT NULL, minimum REAL NOT NULL, maximum REAL NOT NULL,
  file TEXT NOT NULL,
  tuned REAL,
  PRIMARY KEY (tuning, parameter_index)
);
CREATE TABLE tuning_values (
  tuning INTEGER NOT NULL REFERENCES tunings,
  group_count INTEGER NOT NULL, -- played so far
  parameter_index INTEGER NOT NULL,
  value REAL NOT NULL,
  PRIMARY KEY (tuning, group_count, parameter_index)
) WITHOUT ROWID;
)sql";

bool isEmpty(const Database& database) {
  return database.prepareQuery("SELECT count(*) FROM sqlite_master").fetchScalar<int>() == 0;
}

int readSchemaVersion(const Database& database) {
  return database.prepareQuery("PRAGMA user_version").fetchScalar<int>();
}

void createTables(const Database& database) {
  database.executeSql(
      fmt::format(kSchemaSql, formatSideColumnDefinitions()) +
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};", kApplicationId, kSchemaVersion));
}

}  // namespace

void prepareSchema(Database& database, bool isWriter) {
  if (isEmpty(database)) {
    if (!isWriter)
      throw std::runtime_error(database.getPath() + " is an empty database, expected a turf results file");
    Transaction transaction(database);
    // Check again under the write lock: another process may have created the schema.
    if (isEmpty(database)) createTables(database);
    transaction.commitChanges();
  }
  if (const int id = database.prepareQuery("PRAGMA application_id").fetchScalar<int>();
      id != kApplicationId) {
    throw std::runtime_error(
        fmt::format("{} is not a turf results file: application_id is {:#x}, expected {:#x}",
                    database.getPath(), id, kApplicationId));
  }
  if (readSchemaVersion(database) == 1) {
    if (!isWriter) database.switchToTemporaryCopy();
    Transaction transaction(database);
    if (readSchemaVersion(database) == 1) migrateFromSchema1(database, createTables);
    transaction.commitChanges();
  }
  if (const int version = readSchemaVersion(database); version != kSchemaVersion) {
    throw std::runtime_error(fmt::format("{} has schema version {}, expected 1 to {}", database.getPath(),
                                         version, kSchemaVersion));
  }
}

}  // namespace turf
