// Merges results files, such as the shards of one run.
#pragma once

#include <map>

#include "arena/storage/games.hpp"

namespace turf {

// All counts are in groups.
struct MergeCounts {
  int64_t addedCount = 0;
  int64_t duplicateCount = 0;  // already in the target, and not inserted again
  int64_t conflictCount = 0;   // duplicates whose hash or margin differs; the target's is kept
};

// Copies every run in `source`, with its games and replays, and the league's members. Adds to `counts`, keyed
// by the run ID in `target`.
void mergeStore(Store& target, const Store& source, std::map<int64_t, MergeCounts>& counts);
// Returns the ranges of planned group indexes that are not stored.
std::vector<GroupRange> findMissingRanges(const Store& store, const StoredRun& run);

}  // namespace turf
