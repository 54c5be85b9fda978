// Matches between the fastest built-in bots, where the arena's overhead is most visible.
#include <ctime>

#include "arena/bench/bench.hpp"
#include "arena/bench/paired_timing.hpp"
#include "arena/match/match.hpp"
#include "arena/process/cores.hpp"
#include "arena/storage/analysis.hpp"
#include "arena/storage/run_recorder.hpp"
#include "arena/util/temporary_directory.hpp"

namespace turf {
namespace {

double readClockSeconds(clockid_t clock) {
  timespec time = {};
  clock_gettime(clock, &time);
  return std::chrono::duration<double>(std::chrono::seconds(time.tv_sec) +
                                       std::chrono::nanoseconds(time.tv_nsec))
      .count();
}

}  // namespace

void runMatchesBenchmark(BenchmarkRunner& runner) {
  constexpr double kGroupsPerSecond = 2500;
  constexpr double kPercent = 100;
  const Bot greedy = resolveBot("@greedy");
  const Bot random = resolveBot("@random");
  MatchConfig baseConfig;
  baseConfig.bots = {&greedy, &random};
  baseConfig.groupCount = 1 + static_cast<int64_t>(runner.getDurationSeconds() * kGroupsPerSecond);
  const auto gameCount = static_cast<double>(kSeatCount * baseConfig.groupCount);
  const auto playBaseline = [&baseConfig] { playMatch(baseConfig); };

  MatchConfig parallelConfig = baseConfig;
  parallelConfig.jobCount = std::min(2, getAvailableCoreCount());
  const PairedTiming parallelTiming = measureInterleaved(
      runner.getDurationSeconds(), [&parallelConfig] { playMatch(parallelConfig); }, playBaseline);
  runner.reportResult("@greedy against @random, one job", gameCount / parallelTiming.secondSeconds,
                      "games/s");
  if (parallelConfig.jobCount > 1) runner.reportResult("two jobs over one", parallelTiming.ratio, "times");

  const TemporaryDirectory directory;
  std::optional<Store> store;
  int fileCount = 0;
  // The calling thread plays no games: it only aggregates and stores results.
  double storageCpuSeconds = 0;
  double totalCpuSeconds = 0;
  const auto playWithStore = [&] {
    storageCpuSeconds -= readClockSeconds(CLOCK_THREAD_CPUTIME_ID);
    totalCpuSeconds -= readClockSeconds(CLOCK_PROCESS_CPUTIME_ID);
    MatchConfig storedConfig = baseConfig;
    attachStore(storedConfig,
                store.emplace(directory / std::to_string(fileCount++), Store::OpenMode::kCreateIfMissing));
    playMatch(storedConfig);
    storageCpuSeconds += readClockSeconds(CLOCK_THREAD_CPUTIME_ID);
    totalCpuSeconds += readClockSeconds(CLOCK_PROCESS_CPUTIME_ID);
  };
  runner.reportResult(
      "time added by storing, in a new file",
      (measureInterleaved(runner.getDurationSeconds(), playBaseline, playWithStore).ratio - 1) * kPercent,
      "%");
  runner.reportResult("share of the CPU that tallies and stores",
                      storageCpuSeconds / totalCpuSeconds * kPercent, "%");

  const auto analyzeResults = [&store = store.value()] {
    doNotOptimize(loadMatchSummary(store, store.loadRuns().front()));
    doNotOptimize(computeStandings(store));
  };
  runner.reportResult(
      "breakdown and ratings, for each stored game",
      runner.measureNanosecondsPerOperation(kSeatCount * baseConfig.groupCount, analyzeResults), "ns");
}

}  // namespace turf
