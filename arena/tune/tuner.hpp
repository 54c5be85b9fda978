// Runs SPSA tuning, stores the trajectory, and validates the result with a match on held-out maps.
#pragma once

#include "arena/match/match.hpp"
#include "arena/stats/spsa.hpp"
#include "arena/storage/tunings.hpp"
#include "arena/tune/opponent_pool.hpp"
#include "arena/tune/tunable_bot.hpp"

namespace turf {

struct TuningConfig {
  MatchConfig baseConfig;  // the game, the job count and the confirmation match's observers
  SpsaSettings spsa;
  int batchGroupCount;  // groups per SPSA update, which also bounds the parallelism
  int64_t confirmationGroupCount;
  std::vector<Bot> opponents = {};  // the pool; empty for self-play
};

struct TuningResult {
  StoredTuning tuning;
  std::optional<MatchSummary> confirmation;  // nullopt if interrupted before the confirmation match
  std::optional<PoolComparison> poolComparison = {};

  // With a pool, the comparison against it decides.
  bool isConfirmed() const;
};

// Resumes the stored tuning that has the same bot and `config`, if any. The job count may differ.
TuningResult tuneParameters(const TunableBot& tunable, const TuningConfig& config, Store& store);

// Returns whether the tuned bot (side A) beat the initial bot: the 95% Elo confidence interval is above 0.
bool isImprovementConfirmed(const MatchSummary& confirmation);

}  // namespace turf
