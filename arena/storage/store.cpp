#include "arena/storage/store.hpp"

#include <fmt/core.h>

#include <csignal>
#include <limits>
#include <map>
#include <ranges>

#include "arena/players/digest.hpp"
#include "arena/storage/schema.hpp"
#include "maps/map_file.hpp"

namespace turf {
namespace {

constexpr int kNameSuffixDigitCount = 6;  // length of the digest prefix appended to duplicate names

std::string serializeMaps(const MapSource& source) {
  std::string text;
  for (const State& map : source.maps) text += formatMap(map);
  return text;
}

// Binds the unique key of `run`, in the order of kKeyColumns.
Statement& bindKey(Statement& statement, const StoredRun& run) {
  const auto& [mapSource, limits, referee] = run.gameConfig;
  for (int side = 0; side < kMaxSeatCount; ++side)
    statement.bindValues(side < run.getSeatCount() ? run.bots[side].digest : "");
  return statement.bindValues(referee.digest, mapSource.firstSeed, static_cast<int>(mapSource.league),
                              mapSource.isGenerated() ? "" : computeDigest({serializeMaps(mapSource)}),
                              limits.timeScale, limits.memoryMegabytes);
}

constexpr const char* kKeyColumns =
    "bot_a, bot_b, bot_c, bot_d, referee_digest, first_seed, league, maps_digest, time_scale, memory_mb";
constexpr const char* kKeyValues =
    "(SELECT id FROM bots WHERE digest = ?), (SELECT id FROM bots WHERE digest = ?),"
    " ifnull((SELECT id FROM bots WHERE digest = ?), 0), ifnull((SELECT id FROM bots WHERE digest = ?), 0),"
    " ?, ?, ?, ?, ?, ?";

}  // namespace

std::vector<int64_t> StoredRun::listBotIds() const {
  return bots | std::views::transform(&StoredBot::id) | std::ranges::to<std::vector>();
}

Store::Store(const std::string& path, OpenMode openMode)
    : database_(path, openMode == OpenMode::kCreateIfMissing) {
  // With SIGXFSZ ignored, exceeding RLIMIT_FSIZE causes a write error, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  prepareSchema(database_, openMode == OpenMode::kCreateIfMissing);
}

std::vector<StoredBot> Store::loadBots() const {
  Statement rows = database_.prepareQuery(
      "SELECT id, digest, iif(count(*) OVER (PARTITION BY name) > 1, name || ' #' || substr(digest, 1, ?), "
      "name),"
      " spec FROM bots ORDER BY id",
      kNameSuffixDigitCount);
  return rows.fetchRows(&StoredBot::id, &StoredBot::digest, &StoredBot::name, &StoredBot::spec);
}

std::vector<StoredRun> Store::loadRuns() const {
  return loadRunsInRange(0, std::numeric_limits<int64_t>::max());
}

std::vector<StoredRun> Store::loadRunsInRange(int64_t minId, int64_t maxId) const {
  Statement rows = database_.prepareQuery(
      "SELECT bot_a, bot_b, bot_c, bot_d, id, referee, referee_digest, first_seed, league, maps_file, maps,"
      " time_scale, memory_mb, planned_groups, stored_groups, end_group, started, sprt_model, sprt_elo0,"
      " sprt_elo1, sprt_alpha, sprt_beta, sprt_max_groups FROM runs WHERE id BETWEEN ? AND ? ORDER BY id",
      minId, maxId);
  std::vector<StoredRun> runs;
  while (rows.fetchRow()) {
    StoredRun& run = runs.emplace_back();
    auto& [mapSource, limits, referee] = run.gameConfig;
    for (int side = 0; side < kMaxSeatCount; ++side) rows.readColumns(run.bots.emplace_back().id);
    std::erase_if(run.bots, [](const StoredBot& bot) { return bot.id == 0; });
    referee.seatCount = run.getSeatCount();
    int64_t sprtMaxGroupCount = 0;
    int league = 0;
    std::string mapText;
    std::string model;
    Sprt sprt;
    rows.readColumns(run.id, referee.command, referee.digest, mapSource.firstSeed, league, mapSource.filePath,
                     mapText, limits.timeScale, limits.memoryMegabytes, run.plannedGroupCount,
                     run.storedGroupCount, run.endGroupIndex, run.startTime, model, sprt.elo0, sprt.elo1,
                     sprt.alpha, sprt.beta, sprtMaxGroupCount);
    mapSource.league = static_cast<League>(league);
    if (!mapText.empty()) mapSource.maps = parseMaps(mapText);
    sprt.model = parseEloModel(model);
    if (!model.empty()) run.test.emplace(sprt, sprtMaxGroupCount);
  }
  // Load the bots after the runs, so that they cover any run that another process has just inserted.
  std::map<int64_t, StoredBot> botsById;
  for (const StoredBot& bot : loadBots()) botsById[bot.id] = bot;
  for (StoredRun& run : runs) {
    for (StoredBot& bot : run.bots) bot = botsById[bot.id];
  }
  return runs;
}

StoredRun Store::loadRun(int64_t id) const {
  if (std::vector<StoredRun> runs = loadRunsInRange(id, id); !runs.empty()) return std::move(runs.front());
  throw std::runtime_error(fmt::format("{} has no run with ID {}", database_.getPath(), id));
}

std::optional<int64_t> Store::findRun(const StoredRun& run) const {
  // kKeyValues maps an unknown bot on side C or D to 0, which would match a run with fewer seats.
  for (const StoredBot& bot : run.bots) {
    if (database_.prepareQuery("SELECT id FROM bots WHERE digest = ?", bot.digest).fetchScalar<int64_t>() ==
        0)
      return std::nullopt;
  }
  Statement statement(database_,
                      fmt::format("SELECT id FROM runs WHERE ({}) = ({})", kKeyColumns, kKeyValues));
  const auto id = bindKey(statement, run).fetchScalar<int64_t>();
  return id == 0 ? std::nullopt : std::optional(id);
}

int64_t Store::saveRun(const StoredRun& run) {
  Transaction transaction(database_);
  for (const StoredBot& bot : run.bots) {
    // Strip the " #digest" suffix that loadBots() may have added in another results file.
    const std::string name =
        bot.name.substr(0, bot.name.rfind(" #" + bot.digest.substr(0, kNameSuffixDigitCount)));
    database_
        .prepareQuery(
            "INSERT INTO bots (digest, name, spec) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (digest) DO UPDATE SET name = iif(?2 = ?3 AND spec = ?3, name, ?2), spec = ?3",
            bot.digest, name, bot.spec)
        .executeUpdate();
  }
  Statement insert(
      database_, fmt::format("INSERT OR IGNORE INTO runs ({}, referee, maps_file, maps) VALUES ({}, ?, ?, ?)",
                             kKeyColumns, kKeyValues));
  bindKey(insert, run)
      .bindValues(run.gameConfig.referee.command, run.gameConfig.mapSource.filePath,
                  serializeMaps(run.gameConfig.mapSource))
      .executeUpdate();
  const int64_t id = findRun(run).value_or(0);
  database_
      .prepareQuery("UPDATE runs SET planned_groups = max(planned_groups, ?) WHERE id = ?",
                    run.plannedGroupCount, id)
      .executeUpdate();
  if (run.test) {
    const Sprt& sprt = run.test->getSprt();
    database_
        .prepareQuery(
            "UPDATE runs SET (sprt_model, sprt_elo0, sprt_elo1, sprt_alpha, sprt_beta, sprt_max_groups)"
            " = (?, ?, ?, ?, ?, ?) WHERE id = ?",
            toString(sprt.model), sprt.elo0, sprt.elo1, sprt.alpha, sprt.beta, run.test->getMaxGroupCount(),
            id)
        .executeUpdate();
  }
  transaction.commitChanges();
  return id;
}

}  // namespace turf
