// Times a bot's turns, without charging it for time in which it could not run.
//
// The charged time is the wall time minus the known delays: waits in a run queue or under cgroup throttling,
// steal, a suspended bot, and a late or suspended turf. Sleep is therefore charged. The threads of one bot
// can delay each other, so the charge is at least their CPU time. The scheduler is sampled only in slow
// turns.
#pragma once

#include <functional>
#include <optional>

#include "arena/process/process_table.hpp"

namespace turf {

// All times are in milliseconds since the start of the turn.
class TurnClock {
 public:
  TurnClock(std::function<SchedulerSample()> takeSample, int coreCount)
      : takeSample_(std::move(takeSample)), coreCount_(coreCount) {}

  void startTurn(double timeoutMs);
  // Called whenever turf wakes up without a response. Returns whether the charged time reached the timeout.
  bool checkTimeout(double nowMs);
  // The latest time for the next call of checkTimeout.
  double getWakeUpMs() const { return turn_.wakeUpMs; }
  // Returns the charged time of a turn that was answered at `nowMs`. That is `nowMs` unless it is past the
  // timeout.
  double finishTurn(double nowMs);

 private:
  struct ThreadUsage {
    ThreadSample lastSample;
    double cpuMs = 0;        // in this turn
    double waitStartMs = 0;  // a lower bound for the start of a wait that has not ended
  };
  struct Turn {
    double timeoutMs = 0;
    double wakeUpMs = 0;
    double nextSampleMs = 0;
    std::optional<SchedulerSample> baseline;
    double baselineMs = 0;
    SchedulerSample lastSample;
    double lastSampleMs = 0;
    std::map<pid_t, ThreadUsage> threads;
    double delayMs = 0;  // of the bot's threads, in waits that have ended
    double suspendedMs = 0;
    double latenessMs = 0;  // of turf's wake-ups
  };

  void takeBaseline(double nowMs);
  void recordLateness(double nowMs);
  void addSample(double nowMs);
  double computeStallMs() const;
  double measureChargedMs(double nowMs);

  std::function<SchedulerSample()> takeSample_;
  int coreCount_;
  bool wasLastTurnSlow_ = false;
  Turn turn_;
};

}  // namespace turf
