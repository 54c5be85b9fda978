#include "arena/bench/bench.hpp"
#include "arena/bench/sample_games.hpp"
#include "engine/referee/input.hpp"
#include "engine/resolver.hpp"
#include "engine/step.hpp"

namespace turf {

void runEngineBenchmark(BenchmarkRunner& runner) {
  const std::vector<SampleTurn>& turns = getMidGameTurns();
  const auto reportTimePerTurn = [&](const std::string& name, auto operation) {
    const auto runBatch = [&] {
      for (const SampleTurn& turn : turns) doNotOptimize(operation(turn.state, turn.orders));
    };
    runner.reportResult(name, runner.measureNanosecondsPerOperation(turns.size(), runBatch), "ns");
  };
  runner.reportResult("size of a state", sizeof(State), "bytes");
  reportTimePerTurn("copy and step", [](State state, const auto& orders) {
    applyResolvedOrders(state, orders[0], orders[1]);
    return state.turn;
  });
  reportTimePerTurn("copy, check orders and step", [](State state, const auto& orders) {
    resolveAndApplyOrders(state, orders[0], orders[1]);
    return state.turn;
  });
  reportTimePerTurn("flood from one side's tiles", [](const State& state, const auto& /*orders*/) {
    return state.getSpawnableTiles(0).floodFill(state.getPassableTiles());
  });
  std::string input;
  reportTimePerTurn("write a bot's input", [&](const State& state, const auto& /*orders*/) {
    formatInput(state, 0, input);
    return input.size();
  });
}

}  // namespace turf
