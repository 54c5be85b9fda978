// Reads and writes the `games` table. The games of a group are always read or written together.
#pragma once

#include "arena/match/observer.hpp"
#include "arena/storage/store.hpp"

namespace turf {

// Each level adds to the one before it, and is slower.
enum class DetailLevel {
  kScores,      // indexes, seeds, hashes and scores
  kAttributes,  // also turn counts
  kMetrics,
  kAll
};

// Like forEachGroup, but prepares its query once for any number of runs with the same seat count.
class GroupReader {
 public:
  GroupReader(const Store& store, int seatCount, DetailLevel detail);
  void readGroups(int64_t runId, const GroupVisitor& visitGroup, GroupRange range = {},
                  int64_t maxGroupCount = std::numeric_limits<int64_t>::max());

 private:
  const Database& database_;
  int seatCount_;
  DetailLevel detail_;
  Statement rows_;
  std::vector<GroupResult> batch_;
};

// Calls visitGroup for each group in `range`, in index order and in constant memory. The database is not
// locked while visitGroup runs.
void forEachGroup(const Store& store, int64_t runId, const GroupVisitor& visitGroup,
                  DetailLevel detail = DetailLevel::kAll, GroupRange range = {});
// Returns the maximal contiguous ranges of stored group indexes, in ascending order.
std::vector<GroupRange> loadStoredRanges(const Store& store, int64_t runId);
// Inserts `groups` and updates the run's totals, within the caller's transaction. Groups that are already
// stored are left unchanged; returns pointers to those elements of `groups`.
std::vector<const GroupResult*> insertGroups(const Database& database, int64_t runId,
                                             const std::vector<GroupResult>& groups);

// The per-side columns of the table, for CREATE TABLE.
std::string formatSideColumnDefinitions();
// Converts the times in `side` from their stored unit, and sets its forfeit reason.
void decodeSideColumns(std::string_view forfeitName, SideResult& side);

}  // namespace turf
