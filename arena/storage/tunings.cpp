#include "arena/storage/tunings.hpp"

namespace turf {
namespace {

void readParameters(const Database& database, StoredTuning& tuning) {
  Statement rows = database.prepareQuery(
      "SELECT name, type, start, minimum, maximum, file, tuned IS NOT NULL, tuned FROM tuning_parameters"
      " WHERE tuning = ? ORDER BY parameter_index",
      tuning.id);
  while (rows.fetchRow()) {
    ParameterInfo& parameter = tuning.parameters.emplace_back();
    int type = 0;
    int isTuned = 0;
    double tunedValue = 0;
    rows.readColumns(parameter.name, type, parameter.defaultValue, parameter.minimum, parameter.maximum,
                     parameter.file, isTuned, tunedValue);
    parameter.type = static_cast<ParameterType>(type);
    if (isTuned != 0) tuning.tunedValues.push_back(tunedValue);
  }
}

void readTrajectory(const Database& database, StoredTuning& tuning) {
  Statement rows = database.prepareQuery(
      "SELECT group_count, value FROM tuning_values WHERE tuning = ? ORDER BY group_count, parameter_index",
      tuning.id);
  while (rows.fetchRow()) {
    int64_t groupCount = 0;
    double value = 0;
    rows.readColumns(groupCount, value);
    if (tuning.trajectory.empty() || tuning.trajectory.back().groupCount != groupCount)
      tuning.trajectory.push_back({groupCount, {}});
    tuning.trajectory.back().values.push_back(value);
  }
}

// An empty `digest` selects all tunings.
std::vector<StoredTuning> readTunings(const Database& database, const std::string& digest) {
  Statement rows = database.prepareQuery(
      "SELECT id, bot, planned_groups, games_per_group, confirmation FROM tunings WHERE ?1 IN ('', digest) "
      "ORDER BY last_used",
      digest);
  std::vector<StoredTuning> tunings;
  while (rows.fetchRow()) {
    StoredTuning& tuning = tunings.emplace_back();
    int64_t confirmationRunId = 0;
    rows.readColumns(tuning.id, tuning.botSpec, tuning.plannedGroupCount, tuning.gamesPerGroup,
                     confirmationRunId);
    if (confirmationRunId != 0) tuning.confirmationRunId = confirmationRunId;
    readParameters(database, tuning);
    readTrajectory(database, tuning);
  }
  return tunings;
}

}  // namespace

std::vector<StoredTuning> loadTunings(const Store& store) { return readTunings(store.getDatabase(), ""); }

StoredTuning openTuning(Store& store, const std::string& digest, const StoredTuning& initialTuning) {
  const Database& database = store.getDatabase();
  Transaction transaction(database);
  const auto id =
      database
          .prepareQuery(
              "INSERT INTO tunings (digest, bot, planned_groups, games_per_group, last_used)"
              " VALUES (?, ?, ?, ?, (SELECT ifnull(max(last_used), 0) + 1 FROM tunings))"
              " ON CONFLICT (digest) DO UPDATE SET last_used = excluded.last_used RETURNING id",
              digest, initialTuning.botSpec, initialTuning.plannedGroupCount, initialTuning.gamesPerGroup)
          .fetchScalar<int64_t>();
  Statement insert(database, "INSERT OR IGNORE INTO tuning_parameters VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)");
  int parameterIndex = 0;
  for (const ParameterInfo& parameter : initialTuning.parameters) {
    insert
        .bindValues(id, parameterIndex++, parameter.name, static_cast<int>(parameter.type),
                    parameter.defaultValue, parameter.minimum, parameter.maximum, parameter.file)
        .executeUpdate();
  }
  transaction.commitChanges();
  return readTunings(database, digest).at(0);
}

void addTuningPoints(Store& store, int64_t tuningId, const std::vector<TuningPoint>& points) {
  Transaction transaction(store.getDatabase());
  Statement insert(store.getDatabase(), "INSERT OR IGNORE INTO tuning_values VALUES (?, ?, ?, ?)");
  for (const TuningPoint& point : points) {
    int parameterIndex = 0;
    for (const double value : point.values)
      insert.bindValues(tuningId, point.groupCount, parameterIndex++, value).executeUpdate();
  }
  transaction.commitChanges();
}

void saveTuningResult(Store& store, const StoredTuning& tuning) {
  Transaction transaction(store.getDatabase());
  Statement update(store.getDatabase(),
                   "UPDATE tuning_parameters SET tuned = ? WHERE tuning = ? AND parameter_index = ?");
  int parameterIndex = 0;
  for (const double value : tuning.tunedValues)
    update.bindValues(value, tuning.id, parameterIndex++).executeUpdate();
  store.getDatabase()
      .prepareQuery("UPDATE tunings SET confirmation = ? WHERE id = ?", tuning.confirmationRunId, tuning.id)
      .executeUpdate();
  transaction.commitChanges();
}

}  // namespace turf
