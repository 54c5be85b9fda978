// The SPRT's simulated error rates, which should not exceed alpha = beta = 5%.
#include <fmt/core.h>

#include "arena/bench/bench.hpp"
#include "arena/stats/sprt_simulation.hpp"

namespace turf {

void runSprtBenchmark(BenchmarkRunner& runner) {
  constexpr double kTestsPerSecond = 400;
  constexpr double kElo = 30;
  constexpr double kPercent = 100;
  const int testCount = 1 + static_cast<int>(runner.getDurationSeconds() * kTestsPerSecond);
  Random random(1);
  runner.reportResult("simulated tests in each case", testCount, "tests");
  for (const EloModel model : {EloModel::kLogistic, EloModel::kNormalized}) {
    const Sprt sprt{0, kElo, model};
    const std::string name = fmt::format("{} [0, {}]: ", toString(model), kElo);
    const SprtSimulationResult underH0 = simulateSprt(sprt, sprt.elo0, testCount, random);
    runner.reportResult(name + "false accepts", underH0.acceptedFraction * kPercent, "%");
    runner.reportResult(name + "false rejects",
                        (1 - simulateSprt(sprt, sprt.elo1, testCount, random).acceptedFraction) * kPercent,
                        "%");
    runner.reportResult(name + "mean length", underH0.meanGameCount, "games");
  }
}

}  // namespace turf
