// An SPRT's progress through a run. Playing and loading a run both use it, so they give the same verdict.
#pragma once

#include "arena/stats/sprt.hpp"

namespace turf {

class SequentialTest {
 public:
  SequentialTest(const Sprt& sprt, int64_t maxGroupCount) : sprt_(sprt), maxGroupCount_(maxGroupCount) {}

  // Call for each group in index order, with the run's distinct outcomes up to and including it. Groups after
  // the decision, past maxGroupCount, or after a gap in the indexes are not part of the test.
  void addGroup(int64_t groupIndex, const OutcomeCounts& distinctGroupCounts) {
    if (isDecided() || groupIndex != groupCount_ || groupIndex >= maxGroupCount_) return;
    llr_ = sprt_.computeLlr(distinctGroupCounts);
    ++groupCount_;
  }

  const Sprt& getSprt() const { return sprt_; }
  int64_t getMaxGroupCount() const { return maxGroupCount_; }
  int64_t getGroupCount() const { return groupCount_; }
  double getLlr() const { return llr_; }
  SprtResult getResult() const { return sprt_.classifyLlr(llr_); }
  bool isDecided() const { return getResult() != SprtResult::kUndecided; }

 private:
  Sprt sprt_;
  int64_t maxGroupCount_;
  int64_t groupCount_ = 0;
  double llr_ = 0;
};

}  // namespace turf
