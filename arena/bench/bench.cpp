#include "arena/bench/bench.hpp"

#include <algorithm>
#include <chrono>

namespace turf {

double BenchmarkRunner::measureNanosecondsPerOperation(size_t operationCount,
                                                       const std::function<void()>& runBatch) const {
  using Timer = std::chrono::steady_clock;
  const auto deadline = Timer::now() + std::chrono::duration<double>(durationSeconds_);
  std::vector<double> batchNanoseconds;
  do {
    const Timer::time_point start = Timer::now();
    runBatch();
    batchNanoseconds.push_back(std::chrono::duration<double, std::nano>(Timer::now() - start).count());
  } while (Timer::now() < deadline);
  std::sort(batchNanoseconds.begin(), batchNanoseconds.end());
  return batchNanoseconds[batchNanoseconds.size() / 2] / static_cast<double>(operationCount);
}

const std::vector<Benchmark>& getBenchmarks() {
  static const std::vector<Benchmark> kBenchmarks = {
      {"engine", runEngineBenchmark},   {"evaluators", runEvaluatorsBenchmark},
      {"league", runLeagueBenchmark},   {"maps", runMapsBenchmark},
      {"matches", runMatchesBenchmark}, {"network", runNetworkBenchmark},
      {"planner", runPlannerBenchmark}, {"processes", runProcessesBenchmark},
      {"sprt", runSprtBenchmark},
  };
  return kBenchmarks;
}

}  // namespace turf
