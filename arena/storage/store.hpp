// The `bots` and `runs` tables of a results file. games.hpp, replays.hpp and tunings.hpp access the other
// tables, and analysis.hpp computes statistics.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/game/game_config.hpp"
#include "arena/game/game_result.hpp"
#include "arena/match/sequential_test.hpp"
#include "arena/storage/sqlite.hpp"

namespace turf {

constexpr const char* kDefaultResultsFile = "turf.db";

struct StoredBot {
  int64_t id = 0;
  std::string digest;
  // Unique within the file: duplicate names get the suffix " #" plus a digest prefix.
  std::string name;
  std::string spec;
};

// All games of one lineup with the same GameConfig, possibly played by several invocations.
struct StoredRun {
  int64_t id = 0;
  std::vector<StoredBot> bots;  // indexed by side
  GameConfig gameConfig;
  int64_t plannedGroupCount = 0;  // by invocations without an SPRT
  int64_t storedGroupCount = 0;
  int64_t endGroupIndex = 0;           // the largest stored index + 1
  std::optional<SequentialTest> test;  // the most recent SPRT, before its first group
  std::string startTime;               // UTC, as in 2027-01-03T02:10:00Z

  int getSeatCount() const { return static_cast<int>(bots.size()); }
  int64_t getStoredGameCount() const { return getSeatCount() * storedGroupCount; }
  std::vector<int64_t> listBotIds() const;
};

// Not thread-safe. Several processes may open the same file.
class Store {
 public:
  // A file of an older schema is migrated by kCreateIfMissing. kExisting reads it through a temporary copy.
  enum class OpenMode { kExisting, kCreateIfMissing };
  explicit Store(const std::string& path, OpenMode openMode = OpenMode::kExisting);

  // Both return rows in insertion order.
  std::vector<StoredBot> loadBots() const;
  std::vector<StoredRun> loadRuns() const;
  // Throws std::runtime_error if no run has this `id`.
  StoredRun loadRun(int64_t id) const;

  // Returns the ID of the run with the same bot digests and GameConfig as `run`, if any.
  std::optional<int64_t> findRun(const StoredRun& run) const;
  // Inserts or updates `run`, using the same key as findRun, and returns its ID.
  int64_t saveRun(const StoredRun& run);

  const Database& getDatabase() const { return database_; }

 private:
  std::vector<StoredRun> loadRunsInRange(int64_t minId, int64_t maxId) const;

  Database database_;
};

}  // namespace turf
