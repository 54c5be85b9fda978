// Pins a very fast bot and the arena thread that drives it to the same CPU.
//
// They never run concurrently, but the scheduler tends to wake them on different CPUs, which costs several
// times as much as the pipe round trip. A slower bot is not pinned.
#pragma once

#include <sys/types.h>

namespace turf {

// Must be used from a single thread.
class CpuAffinityGuard {
 public:
  explicit CpuAffinityGuard(pid_t botPid) : botPid_(botPid) {}
  CpuAffinityGuard(const CpuAffinityGuard&) = delete;
  CpuAffinityGuard& operator=(const CpuAffinityGuard&) = delete;
  ~CpuAffinityGuard() { unpinBot(); }

  // `elapsedMs` is the duration of a completed turn, or the time so far of the current turn.
  void recordTurnTime(double elapsedMs);

 private:
  void pinBot();
  void unpinBot();

  pid_t botPid_;
  int fastTurnCount_ = 0;
  bool isPinned_ = false;
};

}  // namespace turf
