#include "arena/storage/merge.hpp"

#include "arena/storage/bot_files.hpp"
#include "arena/storage/league_members.hpp"
#include "arena/storage/replays.hpp"

namespace turf {
namespace {

void mergeGroups(Store& target, int64_t runId, const std::vector<GroupResult>& groups, MergeCounts& counts) {
  Transaction transaction(target.getDatabase());
  const std::vector<const GroupResult*> duplicateGroups = insertGroups(target.getDatabase(), runId, groups);
  counts.addedCount += static_cast<int64_t>(groups.size() - duplicateGroups.size());
  counts.duplicateCount += static_cast<int64_t>(duplicateGroups.size());
  auto duplicate = duplicateGroups.begin();
  const auto checkConflict = [&](const GroupResult& storedGroup) {
    if (duplicate == duplicateGroups.end() || (*duplicate)->index != storedGroup.index) return;
    const GroupResult& incomingGroup = **duplicate++;
    if (incomingGroup.computeHash() != storedGroup.computeHash() ||
        incomingGroup.getMargin() != storedGroup.getMargin())
      ++counts.conflictCount;
  };
  if (!duplicateGroups.empty())
    forEachGroup(target, runId, checkConflict, DetailLevel::kScores,
                 {duplicateGroups.front()->index, duplicateGroups.back()->index + 1});
  transaction.commitChanges();
}

}  // namespace

void mergeStore(Store& target, const Store& source, std::map<int64_t, MergeCounts>& counts) {
  constexpr size_t kGroupsPerTransaction = 20000;
  mergeFileRecords(target, source);
  for (const StoredRun& run : source.loadRuns()) {
    const int64_t targetRunId = target.saveRun(run);
    std::vector<GroupResult> batch;
    forEachGroup(source, run.id, [&](const GroupResult& group) {
      batch.push_back(group);
      if (batch.size() < kGroupsPerTransaction) return;
      mergeGroups(target, targetRunId, batch, counts[targetRunId]);
      batch.clear();
    });
    mergeGroups(target, targetRunId, batch, counts[targetRunId]);

    Transaction transaction(target.getDatabase());
    for (const int loser : listLoserSides(run.listBotIds())) {
      for (const StoredLoss& loss : loadWorstLosses(source, run.id, loser))
        insertLoss(target, targetRunId, loss);
    }
    transaction.commitChanges();
  }
  mergeLeagueMembers(target, source);
}

std::vector<GroupRange> findMissingRanges(const Store& store, const StoredRun& run) {
  std::vector<GroupRange> gaps;
  int64_t nextGroupIndex = 0;
  for (const GroupRange& range : loadStoredRanges(store, run.id)) {
    if (range.begin > nextGroupIndex) gaps.push_back({nextGroupIndex, range.begin});
    nextGroupIndex = range.end;
  }
  if (nextGroupIndex < run.plannedGroupCount) gaps.push_back({nextGroupIndex, run.plannedGroupCount});
  return gaps;
}

}  // namespace turf
