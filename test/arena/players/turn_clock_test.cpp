// The accounting of turn times, on simulated scheduler counters.
#include "arena/process/turn_clock.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace turf {
namespace {

constexpr double kTimeoutMs = 50;
constexpr int kCoreCount = 2;

// Returns the wall time at which a bot that never answers times out. turf cannot wake up between
// `pauseStartMs` and `pauseEndMs`.
double simulateTimeoutMs(const std::function<SchedulerSample(double)>& createSample, double pauseStartMs = 0,
                         double pauseEndMs = 0) {
  double nowMs = 0;
  TurnClock clock([&] { return createSample(nowMs); }, kCoreCount);
  clock.startTurn(kTimeoutMs);
  while (!clock.checkTimeout(nowMs)) {
    nowMs = clock.getWakeUpMs();
    if (nowMs >= pauseStartMs) nowMs = std::max(nowMs, pauseEndMs);
  }
  return nowMs;
}

SchedulerSample createBotSample(const ThreadSample& thread, int threadCount = 1) {
  SchedulerSample sample;
  for (int threadId = 1; threadId <= threadCount; ++threadId) sample.botThreads[threadId] = thread;
  return sample;
}

TEST(TurnClock, ChargesWallTimeWithoutDelays) {
  EXPECT_EQ(simulateTimeoutMs([](double nowMs) { return createBotSample({.cpuMs = nowMs}); }), kTimeoutMs);
  EXPECT_EQ(simulateTimeoutMs([](double) { return createBotSample({}); }), kTimeoutMs);
}

TEST(TurnClock, ExcusesRunQueueDelay) {
  const auto createSample = [](double nowMs) {
    return createBotSample({.cpuMs = nowMs / 4, .runDelayMs = nowMs * 3 / 4});
  };
  EXPECT_NEAR(simulateTimeoutMs(createSample), 205, 3);
}

TEST(TurnClock, ExcusesWaitThatHasNotEnded) {
  const auto createSample = [](double nowMs) {
    return createBotSample(nowMs < 300 ? ThreadSample{.isWaiting = true}
                                       : ThreadSample{.cpuMs = nowMs - 300, .runDelayMs = 300});
  };
  EXPECT_NEAR(simulateTimeoutMs(createSample), 350, 3);
}

TEST(TurnClock, ChargesThreadsThatDelayEachOther) {
  const auto createSample = [](double nowMs) {
    return createBotSample({.cpuMs = nowMs / 4, .runDelayMs = nowMs * 3 / 4}, 4 * kCoreCount);
  };
  EXPECT_EQ(simulateTimeoutMs(createSample), kTimeoutMs);
}

TEST(TurnClock, ExcusesArenaDelayOnlyForRunnableBot) {
  const auto simulateLateArena = [](bool isRunnable) {
    return simulateTimeoutMs([isRunnable](double nowMs) {
      SchedulerSample sample = createBotSample({.isRunnable = isRunnable});
      sample.arenaThread.runDelayMs = nowMs / 2;
      return sample;
    });
  };
  EXPECT_NEAR(simulateLateArena(true), 105, 3);
  EXPECT_EQ(simulateLateArena(false), kTimeoutMs);
}

TEST(TurnClock, ExcusesSteal) {
  const auto createSample = [](double nowMs) {
    SchedulerSample sample = createBotSample({.cpuMs = nowMs});
    sample.stealMs = {0, nowMs > 10 ? 30.0 : 0.0};
    return sample;
  };
  EXPECT_NEAR(simulateTimeoutMs(createSample), 85, 3);
}

TEST(TurnClock, ExcusesMachineStallCountedAsCpuTime) {
  const auto createSample = [](double nowMs) { return createBotSample({.cpuMs = nowMs}); };
  EXPECT_NEAR(simulateTimeoutMs(createSample, 20, 220), 260, 3);
}

TEST(TurnClock, ExcusesDelayOfExitedChildren) {
  const auto createSample = [](double nowMs) {
    SchedulerSample sample = createBotSample({});
    sample.reapedChildFaultCount = static_cast<int64_t>(nowMs * 100);
    sample.cpuPressureMs = nowMs / 2;
    return sample;
  };
  EXPECT_NEAR(simulateTimeoutMs(createSample), 105, 3);
}

TEST(TurnClock, TimesOutBotThatStaysSuspended) {
  EXPECT_NEAR(simulateTimeoutMs([](double) { return createBotSample({.isSuspended = true}); }), 5055, 3);
}

TEST(TurnClock, DoesNotSampleFastTurns) {
  int sampleCount = 0;
  TurnClock clock([&] { return ++sampleCount, SchedulerSample(); }, kCoreCount);
  for (int turn = 0; turn < 3; ++turn) {
    clock.startTurn(kTimeoutMs);
    EXPECT_FALSE(clock.checkTimeout(0.5));
    EXPECT_EQ(clock.finishTurn(1), 1);
  }
  EXPECT_EQ(sampleCount, 0);
}

}  // namespace
}  // namespace turf
