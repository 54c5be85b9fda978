// Process and scheduler information from /proc.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <vector>

namespace turf {

// The resident set size of the descendants of `ancestor` in bytes, excluding file-backed pages.
int64_t getDescendantMemory(pid_t ancestor);

// In both structs, times are cumulative.
struct ThreadSample {
  double cpuMs = 0;
  double runDelayMs = 0;  // in a run queue or throttled; a wait is added only when it ends
  bool isRunnable = false;
  bool isWaiting = false;    // runnable, but not on a CPU
  bool isSuspended = false;  // stopped by a signal, or waiting for the disk
};

struct SchedulerSample {
  std::map<pid_t, ThreadSample> botThreads;
  ThreadSample arenaThread;
  ThreadSample tracerThread;
  int64_t reapedChildFaultCount = 0;  // changes when one of the bot's processes reaps a child
  double cpuPressureMs = 0;           // time in which some task of the machine waited for a CPU
  std::vector<double> stealMs;        // by CPU
};

// Samples the descendants of `ancestor`, the calling thread, and turf's thread `tracerThreadId` unless it is
// 0.
SchedulerSample sampleScheduler(pid_t ancestor, pid_t tracerThreadId);
double getThreadCpuMs();

}  // namespace turf
