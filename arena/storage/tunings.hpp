// Stores the parameter trajectory and the result of each `turf tune` run.
#pragma once

#include "arena/agents/registry.hpp"
#include "arena/storage/store.hpp"

namespace turf {

struct TuningPoint {
  int64_t groupCount;          // cumulative number of groups played
  std::vector<double> values;  // one per parameter
};

struct StoredTuning {
  int64_t id = 0;
  std::string botSpec;
  int64_t plannedGroupCount = 0;
  int gamesPerGroup = kMinSeatCount;
  std::vector<ParameterInfo> parameters;     // defaultValue holds the tuning's start value
  std::vector<TuningPoint> trajectory;       // one point per SPSA iteration
  std::vector<double> tunedValues;           // empty until the last iteration completes
  std::optional<int64_t> confirmationRunId;  // tuned bot (side A) against the initial bot
};

// Returns all tunings, least recently used first.
std::vector<StoredTuning> loadTunings(const Store& store);
// Returns the stored tuning with this `digest`, first inserting initialTuning if there is none.
StoredTuning openTuning(Store& store, const std::string& digest, const StoredTuning& initialTuning);
void addTuningPoints(Store& store, int64_t tuningId, const std::vector<TuningPoint>& points);
// Stores tuning.tunedValues and tuning.confirmationRunId.
void saveTuningResult(Store& store, const StoredTuning& tuning);

}  // namespace turf
