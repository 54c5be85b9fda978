// Confirms a tuning against its pool of opponents, which the result and the initial bot play on the same
// seeds.
#pragma once

#include "arena/storage/store.hpp"

namespace turf {

struct PoolOpponent {
  std::string spec;
  int64_t tunedRunId = 0;
  int64_t startRunId = 0;
};

// Scores are means over the pool, from 0 to 1.
struct PoolComparison {
  double startScore = 0;
  double tunedScore = 0;
  double differenceError = 0;  // half-width of the 95% confidence interval of tunedScore - startScore

  bool isImprovement() const { return tunedScore - startScore > differenceError; }
};

void savePoolRuns(Store& store, int64_t tuningId, const std::vector<PoolOpponent>& opponents);
// Returns nullopt for a tuning by self-play.
std::optional<PoolComparison> loadPoolComparison(const Store& store, int64_t tuningId);

// Bot A's score in a group of A against B, from 0 to 1.
double computeGroupScore(const GroupResult& group);

}  // namespace turf
