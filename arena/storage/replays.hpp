// Stores full replays of each bot's worst losses in a run, because games of time-limited bots are not
// reproducible.
#pragma once

#include "arena/storage/store.hpp"

namespace turf {

constexpr int kMaxStoredLosses = 10;

struct StoredLoss {
  int64_t groupIndex = 0;
  int rotation = 0;
  int64_t seed = 0;
  uint64_t gameHash = 0;
  int loser = kA;      // the losing bot's first side
  double margin = 0;   // negative
  std::string replay;  // from Replay::toText
};

// Prepares its query once for any number of runs.
class LossReader {
 public:
  explicit LossReader(const Store& store);
  // Returns the losses of all sides without their replays, the most negative margin first.
  std::vector<StoredLoss> listLosses(int64_t runId);

 private:
  Statement rows_;
};

// Returns the first side of each bot in a lineup, or sides A and B if it has only one bot.
std::vector<int> listLoserSides(const std::vector<int64_t>& lineupIds);
// Returns the stored losses of side `loser`, the most negative margin first.
std::vector<StoredLoss> loadWorstLosses(const Store& store, int64_t runId, int loser);
// Returns an empty string if `loss` is no longer stored.
std::string loadReplay(const Store& store, int64_t runId, const StoredLoss& loss);
// Call within a transaction, after inserting the game. Discards `loss` if it is not among the worst
// kMaxStoredLosses, or if the stored game differs from it.
void insertLoss(Store& store, int64_t runId, const StoredLoss& loss);

}  // namespace turf
