#include "arena/agents/planner/baseline_stages.hpp"
#include "arena/agents/registry.hpp"
#include "arena/bench/bench.hpp"
#include "arena/bench/sample_games.hpp"
#include "bot/planner/planner.hpp"

namespace turf {

void runPlannerBenchmark(BenchmarkRunner& runner) {
  std::vector<State> positions;
  for (const SampleTurn& turn : getMidGameTurns()) {
    if (turn.state.width == kMaxWidth && Territory(turn.state).getMutuallyReachable().hasAny())
      positions.push_back(turn.state);
  }
  const auto reportTimePerPosition = [&](const std::string& name, auto computeOrders) {
    runner.reportTimePerItem(name, positions,
                             [&](const State& state) { doNotOptimize(computeOrders(state)); });
  };
  const BaselineParameters parameters;
  Random random(0);
  reportTimePerPosition("one plan, 24 x 12",
                        [&](const State& state) { return planTurn(state, parameters, random); });
  reportTimePerPosition("one plan with its noisy repeats",
                        [&](const State& state) { return planBaselineTurn(state, parameters, random); });
  const std::unique_ptr<Agent> greedy = createBuiltinBot("@greedy").makeAgent();
  SearchBudget budget({}, 0);
  reportTimePerPosition("a turn of @greedy's",
                        [&](const State& state) { return greedy->selectOrders(state, budget); });
}

}  // namespace turf
