// Outcome counts per game and per group, from one matchup's perspective.
#pragma once

#include <unordered_set>

#include "arena/game/game_result.hpp"
#include "arena/stats/elo.hpp"

namespace turf {

// Detects, by hash, a group whose moves are identical to those of an earlier group.
class DuplicateGroupDetector {
 public:
  // If mapsCanRepeat is false, duplicates are impossible and no hashes are stored.
  explicit DuplicateGroupDetector(bool mapsCanRepeat) : mapsCanRepeat_(mapsCanRepeat) {}
  bool checkAndInsert(const GroupResult& group) {
    return mapsCanRepeat_ && !seenHashes_.insert(group.computeHash()).second;
  }

 private:
  bool mapsCanRepeat_;
  std::unordered_set<uint64_t> seenHashes_;
};

struct Outcomes {
  OutcomeCounts gameCounts;  // this and the next two are indexed by half points
  OutcomeCounts groupCounts;
  // Excludes duplicate groups, which are not independent samples.
  OutcomeCounts distinctGroupCounts;
  double marginSum = 0;  // sum of each group's mean margin
  double squaredMarginSum = 0;

  // Sizes the histograms. addGroup also does.
  void resizeCounts(const Matchup& matchup, int seatCount);
  void addGroup(const GroupResult& group, const Matchup& matchup, bool isDuplicate);
  // Returns the same outcomes from the other side's perspective.
  Outcomes toOpponentPerspective() const;
  Outcomes& operator+=(const Outcomes& other);

  // A game is won if it scores over half of the points in the matchup's comparisons.
  int64_t getWinCount() const;
  int64_t getLossCount() const;
  int64_t getDrawCount() const { return getGameCount() - getWinCount() - getLossCount(); }
  int64_t getGameCount() const { return sumCounts(gameCounts); }
  int64_t getGroupCount() const { return sumCounts(groupCounts); }
  int64_t getDuplicateGroupCount() const;

  // Returns the mean score of all groups, with the count and variance of the distinct groups.
  SampleMoments computeMoments() const;
  EloEstimate computeEloEstimate() const { return estimateElo(computeMoments()); }
  // The mean margin per game, and the half-width of its 95% confidence interval.
  double computeMeanMargin() const;
  double computeMarginError() const;
  // The variance reduction from pairing: the number of unpaired games that are equivalent to one paired game.
  // Returns 0 if the group variance is 0.
  double computePairingGain() const;
};

}  // namespace turf
