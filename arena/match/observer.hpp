// How a match reports its games, and finds those that were played before.
#pragma once

#include <functional>
#include <limits>
#include "arena/match/summary.hpp"

namespace turf {

struct MatchConfig;

// An observer may watch several matches in turn. Only needsReplay is called from worker threads.
class MatchObserver {
 public:
  virtual ~MatchObserver() = default;

  // `config` stays valid until handleMatchEnd.
  virtual void handleMatchStart(const MatchConfig& /*config*/) {}
  // Returns whether `game` should keep its replay for handlePlayedGroup. Must be thread-safe.
  virtual bool needsReplay(const GameResult& /*game*/) const { return false; }
  // These two are called in index order. A stored group comes from the MatchHistory, and has no replays.
  virtual void handleStoredGroup(const GroupResult& /*group*/) {}
  virtual void handlePlayedGroup(const GroupResult& /*group*/, const MatchSummary& /*summary*/) {}
  // Called about every 20 ms while games are played.
  virtual void handleTick(const MatchSummary& /*summary*/) {}
  // Also called if the match fails or is interrupted.
  virtual void handleMatchEnd() {}
};

// The half-open range [begin, end) of group indexes.
struct GroupRange {
  int64_t begin = 0;
  int64_t end = std::numeric_limits<int64_t>::max();
};

using GroupVisitor = std::function<void(const GroupResult&)>;

// The groups that earlier invocations played, which a match does not play again.
class MatchHistory {
 public:
  virtual ~MatchHistory() = default;

  virtual bool containsRun(const MatchConfig& config) const = 0;
  // Finds or creates the run of `config`, to which the next two functions then refer. Returns its ID.
  virtual int64_t openRun(const MatchConfig& config) = 0;
  // Returns the maximal contiguous ranges of stored groups, in ascending order.
  virtual std::vector<GroupRange> listStoredRanges() const = 0;
  virtual void visitStoredGroups(GroupRange range, const GroupVisitor& visitGroup) const = 0;
};

}  // namespace turf
