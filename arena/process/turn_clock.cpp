#include "arena/process/turn_clock.hpp"

#include <algorithm>
#include <ranges>

namespace turf {
namespace {

// A turn that lasts this long is slow. turf then wakes at this interval, since only a late wake-up reveals
// that the whole machine stalled.
constexpr double kWakeUpIntervalMs = 5;
// The range of the interval between samples once the wall time is past the timeout.
constexpr double kMinSampleIntervalMs = 0.25;
constexpr double kMaxSampleIntervalMs = 2;
// An idle machine has delays below this.
constexpr double kNoiseMs = 2;
// A bot that stays suspended for longer is considered hung.
constexpr double kMaxSuspendedMs = 5000;

}  // namespace

void TurnClock::startTurn(double timeoutMs) {
  turn_ = {};
  turn_.timeoutMs = timeoutMs;
  turn_.nextSampleMs = timeoutMs;
  turn_.wakeUpMs = std::min(timeoutMs, kWakeUpIntervalMs);
  if (wasLastTurnSlow_) takeBaseline(0);
}

bool TurnClock::checkTimeout(double nowMs) {
  if (nowMs < turn_.wakeUpMs) return false;
  recordLateness(nowMs);
  if (!turn_.baseline) takeBaseline(nowMs);
  if (nowMs >= turn_.nextSampleMs) {
    const double remainingMs = turn_.timeoutMs - measureChargedMs(nowMs);
    if (remainingMs <= 0) return true;
    turn_.nextSampleMs = nowMs + std::clamp(remainingMs, kMinSampleIntervalMs, kMaxSampleIntervalMs);
  }
  turn_.wakeUpMs = std::min(turn_.nextSampleMs, nowMs + kWakeUpIntervalMs);
  return false;
}

double TurnClock::finishTurn(double nowMs) {
  wasLastTurnSlow_ = nowMs >= kWakeUpIntervalMs;
  if (nowMs <= turn_.timeoutMs) return nowMs;
  recordLateness(nowMs);
  // The response may have arrived at any time since the last check, which found the bot within its limit.
  return std::min(turn_.baseline ? measureChargedMs(nowMs) : kWakeUpIntervalMs, turn_.timeoutMs);
}

void TurnClock::takeBaseline(double nowMs) {
  turn_.lastSample = turn_.baseline.emplace(takeSample_());
  turn_.lastSampleMs = turn_.baselineMs = nowMs;
  for (const auto& [threadId, sample] : turn_.lastSample.botThreads)
    turn_.threads[threadId] = {.lastSample = sample, .waitStartMs = nowMs};
}

void TurnClock::recordLateness(double nowMs) {
  const double latenessMs = nowMs - turn_.wakeUpMs;
  if (turn_.baseline && latenessMs > kNoiseMs) turn_.latenessMs += latenessMs;
}

void TurnClock::addSample(double nowMs) {
  SchedulerSample sample = takeSample_();
  const double intervalMs = nowMs - turn_.lastSampleMs;
  bool isSuspended = false;
  for (const auto& [threadId, thread] : sample.botThreads) {
    const auto [position, isNew] = turn_.threads.try_emplace(threadId);
    ThreadUsage& usage = position->second;
    // A thread that exits while it is being sampled reads as zero.
    if (thread.cpuMs < usage.lastSample.cpuMs) continue;
    if (isNew || thread.cpuMs > usage.lastSample.cpuMs || !usage.lastSample.isWaiting)
      usage.waitStartMs = turn_.lastSampleMs;
    usage.cpuMs += thread.cpuMs - usage.lastSample.cpuMs;
    turn_.delayMs += thread.runDelayMs - usage.lastSample.runDelayMs;
    usage.lastSample = thread;
    isSuspended |= thread.isSuspended;
  }
  if (isSuspended) turn_.suspendedMs = std::min(turn_.suspendedMs + intervalMs, kMaxSuspendedMs);
  // The counters of a child that has exited are lost, so the machine's CPU pressure estimates its delay.
  if (sample.reapedChildFaultCount != turn_.lastSample.reapedChildFaultCount)
    turn_.delayMs += std::min(sample.cpuPressureMs - turn_.lastSample.cpuPressureMs, intervalMs);
  turn_.lastSample = std::move(sample);
  turn_.lastSampleMs = nowMs;
}

// The time that the virtual machine did not run, which the kernel may have counted as the bot's CPU time.
double TurnClock::computeStallMs() const {
  const SchedulerSample& first = turn_.baseline.value();  // NOLINT(bugprone-unchecked-optional-access)
  const SchedulerSample& last = turn_.lastSample;
  const double unexplainedMs = turn_.latenessMs - (last.arenaThread.cpuMs - first.arenaThread.cpuMs) -
                               (last.arenaThread.runDelayMs - first.arenaThread.runDelayMs);
  // The stall began at an unknown time while turf slept.
  double stallMs = unexplainedMs > kNoiseMs ? unexplainedMs + kWakeUpIntervalMs : 0;
  for (const auto& [firstMs, lastMs] : std::views::zip(first.stealMs, last.stealMs))
    stallMs = std::max(stallMs, lastMs - firstMs);
  return stallMs;
}

double TurnClock::measureChargedMs(double nowMs) {
  addSample(nowMs);
  const SchedulerSample& first = turn_.baseline.value();  // NOLINT(bugprone-unchecked-optional-access)
  const SchedulerSample& last = turn_.lastSample;
  double delayMs = turn_.delayMs + turn_.suspendedMs + last.tracerThread.runDelayMs -
                   first.tracerThread.runDelayMs + last.tracerThread.cpuMs - first.tracerThread.cpuMs;
  // A bot that is at work may have been blocked on a pipe while turf waited for a CPU. One that sleeps is not
  // waiting for turf, which has just served its pipes.
  if (std::ranges::any_of(last.botThreads | std::views::values, &ThreadSample::isRunnable))
    delayMs += last.arenaThread.runDelayMs - first.arenaThread.runDelayMs;
  double pendingDelayMs = last.tracerThread.isWaiting ? nowMs : 0;
  double maxCpuMs = 0;
  double totalCpuMs = 0;
  for (const auto& [threadId, usage] : turn_.threads) {
    if (usage.lastSample.isWaiting && last.botThreads.contains(threadId))
      pendingDelayMs = std::max(pendingDelayMs, nowMs - usage.waitStartMs);
    maxCpuMs = std::max(maxCpuMs, usage.cpuMs);
    totalCpuMs += usage.cpuMs;
  }
  const double sampledMs = nowMs - turn_.baselineMs;
  const double minimumMs = std::max(maxCpuMs, totalCpuMs / coreCount_);
  const double chargedMs = std::clamp(
      std::max(sampledMs - delayMs - pendingDelayMs, minimumMs) - computeStallMs(), 0.0, sampledMs);
  // Nothing is known of the time before the baseline, so it is charged only if the rest had no delay.
  const bool hadDelay = sampledMs - chargedMs > kNoiseMs;
  return chargedMs + (hadDelay ? 0 : std::min(turn_.baselineMs, kWakeUpIntervalMs));
}

}  // namespace turf
