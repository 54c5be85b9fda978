// The search limit for one turn: wall-clock time, or a node count that is reproducible on any machine.
#pragma once

#include <chrono>

namespace turf {

using Clock = std::chrono::steady_clock;

// The contest server stalls for 10-20 ms at times, and enforces its 50 ms limit without a grace period.
constexpr int kDefaultMoveTimeMs = 36;

struct SearchLimits {
  int moveTimeMs = kDefaultMoveTimeMs;
  int nodeLimit = 0;  // if positive, replaces moveTimeMs
};

class SearchBudget {
 public:
  // `startTime` is the arrival time of the first byte of the turn's input.
  SearchBudget(SearchLimits limits, int turn, Clock::time_point startTime = Clock::now())
      : nodeLimit_(limits.nodeLimit),
        moveTimeMs_(limits.moveTimeMs * (turn == 0 ? kFirstTurnTimeFactor : 1)),
        startTime_(startTime) {}

  // One node is one network evaluation or one planner call.
  void addNodes(int nodeCount = 1) { nodeCount_ += nodeCount; }

  // 0 at the start of the turn, and at least 1 once the limit is reached.
  float getUsedFraction() const {
    if (nodeLimit_ > 0) return static_cast<float>(nodeCount_) / static_cast<float>(nodeLimit_);
    return std::chrono::duration<float, std::milli>(Clock::now() - startTime_).count() /
           static_cast<float>(moveTimeMs_);
  }
  bool isExhausted() const { return getUsedFraction() >= 1; }

 private:
  // The first turn's limit is 1,000 ms, including an unknown process startup time.
  static constexpr int kFirstTurnTimeFactor = 16;

  int nodeLimit_;
  int moveTimeMs_;
  int nodeCount_ = 0;
  Clock::time_point startTime_;
};

}  // namespace turf
