#include "arena/process/cpu_affinity_guard.hpp"

#include <sched.h>

#include <array>
#include <atomic>

namespace turf {
namespace {

constexpr double kFastTurnMs = 0.25;
constexpr int kFastTurnsBeforePinning = 3;

// Prevents two arena threads from pinning to the same CPU.
std::array<std::atomic<bool>, CPU_SETSIZE> reservedCpus;

struct CpuReservation {
  int botCount = 0;
  int cpu = 0;
  cpu_set_t originalMask = {};  // restored when the reservation is released
};
thread_local CpuReservation cpuReservation;

void pinToCpu(pid_t pid, int cpu) {
  cpu_set_t affinityMask = {};
  CPU_SET(cpu, &affinityMask);
  sched_setaffinity(pid, sizeof affinityMask, &affinityMask);
}

}  // namespace

void CpuAffinityGuard::recordTurnTime(double elapsedMs) {
  fastTurnCount_ = elapsedMs < kFastTurnMs ? fastTurnCount_ + 1 : 0;
  if (fastTurnCount_ == 0) unpinBot();
  if (fastTurnCount_ >= kFastTurnsBeforePinning && !isPinned_) pinBot();
}

void CpuAffinityGuard::pinBot() {
  if (cpuReservation.botCount == 0) {
    cpuReservation.cpu = sched_getcpu();
    if (cpuReservation.cpu < 0 || cpuReservation.cpu >= CPU_SETSIZE || reservedCpus[cpuReservation.cpu] ||
        sched_getaffinity(0, sizeof cpuReservation.originalMask, &cpuReservation.originalMask) != 0 ||
        reservedCpus[cpuReservation.cpu].exchange(true)) {
      return;
    }
    pinToCpu(0, cpuReservation.cpu);
  }
  ++cpuReservation.botCount;
  isPinned_ = true;
  pinToCpu(botPid_, cpuReservation.cpu);
}

void CpuAffinityGuard::unpinBot() {
  if (!isPinned_) return;
  isPinned_ = false;
  sched_setaffinity(botPid_, sizeof cpuReservation.originalMask, &cpuReservation.originalMask);
  if (--cpuReservation.botCount > 0) return;
  sched_setaffinity(0, sizeof cpuReservation.originalMask, &cpuReservation.originalMask);
  reservedCpus[cpuReservation.cpu] = false;
}

}  // namespace turf
