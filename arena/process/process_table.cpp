#include "arena/process/process_table.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>

namespace turf {
namespace {

constexpr double kNanosecondsPerMs = 1e6;
constexpr double kMicrosecondsPerMs = 1e3;
constexpr double kMsPerSecond = 1e3;

struct ProcThread {
  pid_t pid;
  pid_t threadId;

  std::ifstream openFile(const char* name) const {
    return std::ifstream(fmt::format("/proc/{}/task/{}/{}", pid, threadId, name));
  }
};

std::vector<ProcThread> listDescendantThreads(pid_t ancestor) {
  std::vector<ProcThread> threads = {{ancestor, ancestor}};
  for (size_t index = 0; index < threads.size(); ++index) {
    std::ifstream children = threads[index].openFile("children");
    for (pid_t child = 0; children >> child;) {
      std::error_code error;
      for (std::filesystem::directory_iterator entry(fmt::format("/proc/{}/task", child), error);
           entry != std::default_sentinel; entry.increment(error)) {
        threads.push_back({child, std::stoi(entry->path().filename())});
      }
    }
  }
  threads.erase(threads.begin());
  return threads;
}

std::istream& skipFields(std::istream& stream, int fieldCount) {
  std::string field;
  for (int index = 0; index < fieldCount; ++index) stream >> field;
  return stream;
}

int64_t readContextSwitchCount(const ProcThread& thread) {
  int64_t switchCount = 0;
  std::ifstream status = thread.openFile("status");
  for (std::string line; std::getline(status, line);) {
    if (line.contains("voluntary_ctxt_switches:")) switchCount += std::stoll(line.substr(line.find(':') + 1));
  }
  return switchCount;
}

// Adds the page faults of the process's reaped children to `childFaultCount`.
ThreadSample sampleThread(const ProcThread& thread, int64_t& childFaultCount) {
  constexpr int kFieldsBetweenStateAndChildFaults = 7;
  ThreadSample sample;
  int64_t timesliceCount = 0;
  const bool hasStatistics =
      !(thread.openFile("schedstat") >> sample.cpuMs >> sample.runDelayMs >> timesliceCount).fail();
  sample.cpuMs /= kNanosecondsPerMs;
  sample.runDelayMs /= kNanosecondsPerMs;

  std::string statLine;
  std::getline(thread.openFile("stat"), statLine, '\0');
  // The fields follow the command name, which is in parentheses and may contain any character.
  std::istringstream fields(statLine.substr(statLine.rfind(')') + 1));
  char state = 0;
  int64_t faultCount = 0;
  skipFields(fields >> state, kFieldsBetweenStateAndChildFaults) >> faultCount;
  if (thread.threadId == thread.pid) childFaultCount += faultCount;
  sample.isSuspended = state == 'T' || state == 'D';
  sample.isRunnable = state == 'R';
  // State R does not tell running from waiting, but a running thread has a timeslice that has not yet ended.
  sample.isWaiting = sample.isRunnable && hasStatistics && timesliceCount <= readContextSwitchCount(thread);
  return sample;
}

double readCpuPressureMs() {
  std::ifstream file("/proc/pressure/cpu");
  constexpr int kFieldsBeforeTotal = 4;
  double microseconds = 0;
  skipFields(file, kFieldsBeforeTotal).ignore(std::numeric_limits<int>::max(), '=') >> microseconds;
  return microseconds / kMicrosecondsPerMs;
}

std::vector<double> readStealMs() {
  constexpr int kFieldsBeforeSteal = 8;
  std::vector<double> stealMs;
  std::ifstream file("/proc/stat");
  for (std::string line; std::getline(file, line) && line.starts_with("cpu");) {
    if (line.starts_with("cpu ")) continue;
    std::istringstream fields(line);
    double tickCount = 0;
    skipFields(fields, kFieldsBeforeSteal) >> tickCount;
    stealMs.push_back(tickCount * kMsPerSecond / static_cast<double>(sysconf(_SC_CLK_TCK)));
  }
  return stealMs;
}

}  // namespace

int64_t getDescendantMemory(pid_t ancestor) {
  int64_t pageCount = 0;
  for (const ProcThread& thread : listDescendantThreads(ancestor)) {
    if (thread.threadId != thread.pid) continue;
    int64_t virtualPages = 0;
    int64_t residentPages = 0;
    int64_t sharedPages = 0;
    if (thread.openFile("statm") >> virtualPages >> residentPages >> sharedPages)
      pageCount += residentPages - sharedPages;
  }
  return pageCount * sysconf(_SC_PAGESIZE);
}

SchedulerSample sampleScheduler(pid_t ancestor, pid_t tracerThreadId) {
  SchedulerSample sample;
  for (const ProcThread& thread : listDescendantThreads(ancestor))
    sample.botThreads[thread.threadId] = sampleThread(thread, sample.reapedChildFaultCount);
  int64_t ignoredFaultCount = 0;
  if (tracerThreadId != 0) sample.tracerThread = sampleThread({getpid(), tracerThreadId}, ignoredFaultCount);
  sample.cpuPressureMs = readCpuPressureMs();
  sample.stealMs = readStealMs();
  sample.arenaThread = sampleThread({getpid(), gettid()}, ignoredFaultCount);
  // schedstat's CPU time of a running thread is up to a scheduler tick old.
  sample.arenaThread.cpuMs = getThreadCpuMs();
  return sample;
}

double getThreadCpuMs() {
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * kMsPerSecond +
         static_cast<double>(time.tv_nsec) / kNanosecondsPerMs;
}

}  // namespace turf
