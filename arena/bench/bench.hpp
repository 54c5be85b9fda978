// Timings and sizes for `turf bench`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace turf {

struct BenchmarkResult {
  std::string name;
  double value;
  std::string unit;
};

class BenchmarkRunner {
 public:
  explicit BenchmarkRunner(double durationSeconds) : durationSeconds_(durationSeconds) {}

  // Calls `runBatch`, which performs `operationCount` operations, for about getDurationSeconds() and at least
  // once. Returns the median batch's nanoseconds per operation.
  double measureNanosecondsPerOperation(size_t operationCount, const std::function<void()>& runBatch) const;
  // Reports the microseconds that `operation` takes per item.
  template <class Items, class Operation>
  void reportTimePerItem(const std::string& name, const Items& items, Operation operation) {
    constexpr double kNanosecondsPerMicrosecond = 1000;
    const double nanoseconds = measureNanosecondsPerOperation(items.size(), [&] {
      for (const auto& item : items) operation(item);
    });
    reportResult(name, nanoseconds / kNanosecondsPerMicrosecond, "µs");
  }
  double getDurationSeconds() const { return durationSeconds_; }

  void reportResult(const std::string& name, double value, const std::string& unit) {
    results_.push_back({name, value, unit});
  }
  const std::vector<BenchmarkResult>& getResults() const { return results_; }

 private:
  double durationSeconds_;
  std::vector<BenchmarkResult> results_;
};

// Prevents dead-code elimination of the computation of `result`.
template <class Value>
void doNotOptimize(const Value& result) {
  asm volatile("" : : "r"(&result) : "memory");
}

void runEngineBenchmark(BenchmarkRunner& runner);
void runEvaluatorsBenchmark(BenchmarkRunner& runner);
void runLeagueBenchmark(BenchmarkRunner& runner);
void runMapsBenchmark(BenchmarkRunner& runner);
void runMatchesBenchmark(BenchmarkRunner& runner);
void runNetworkBenchmark(BenchmarkRunner& runner);
void runPlannerBenchmark(BenchmarkRunner& runner);
void runProcessesBenchmark(BenchmarkRunner& runner);
void runSprtBenchmark(BenchmarkRunner& runner);

struct Benchmark {
  std::string name;
  void (*run)(BenchmarkRunner&);
};

const std::vector<Benchmark>& getBenchmarks();

}  // namespace turf
