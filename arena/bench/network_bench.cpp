#include "arena/agents/fastest_kernel.hpp"
#include "arena/agents/weights_file.hpp"
#include "arena/bench/bench.hpp"
#include "arena/bench/sample_games.hpp"
#include "arena/train/backpropagator.hpp"
#include "bot/search/candidates.hpp"
#include "bot/search/parameters.hpp"

namespace turf {

void runNetworkBenchmark(BenchmarkRunner& runner) {
  constexpr size_t kPositionCount = 200;
  const WeightBytes weights = readWeights("");
  const Network network(weights);
  const Network fastestNetwork(weights, selectFastestKernel());
  std::vector<EvaluatedObservation> observations;
  double tileCount = 0;
  const std::vector<SampleTurn>& turns = getMidGameTurns();
  for (size_t index = 0; index < turns.size(); index += turns.size() / kPositionCount + 1) {
    const EvaluatedObservation evaluated(turns[index].state, network);
    if (evaluated.observation.getTileCount() == 0) continue;
    observations.push_back(evaluated);
    tileCount += evaluated.observation.getTileCount();
  }

  const Model model = Model::fromQuantizedWeights(weights);
  Model gradient(model.getArchitecture());
  Backpropagator backpropagator(model);
  Random random(0);
  runner.reportResult("weights", static_cast<double>(model.getParameters().size()), "");
  runner.reportResult("tiles in play", tileCount / static_cast<double>(observations.size()), "");
  runner.reportTimePerItem("features", observations, [](const EvaluatedObservation& evaluated) {
    doNotOptimize(Observation(evaluated.observation.state));
  });
  runner.reportTimePerItem(
      "inference, as submitted", observations,
      [&](const EvaluatedObservation& evaluated) { doNotOptimize(network.evaluate(evaluated.observation)); });
  runner.reportTimePerItem("inference, fastest kernel", observations,
                           [&](const EvaluatedObservation& evaluated) {
                             doNotOptimize(fastestNetwork.evaluate(evaluated.observation));
                           });
  std::vector<std::pair<const Observation*, TileClusters>> clusteredObservations;
  clusteredObservations.reserve(observations.size());
  for (const EvaluatedObservation& evaluated : observations) {
    clusteredObservations.emplace_back(
        &evaluated.observation,
        TileClusters(evaluated.observation, evaluated.embeddings, SearchParameters().mergeTolerance));
  }
  runner.reportTimePerItem("inference, with merged tiles", clusteredObservations, [&](const auto& clustered) {
    doNotOptimize(network.evaluate(*clustered.first, clustered.second));
  });
  runner.reportTimePerItem("drawing a plan", observations, [&](const EvaluatedObservation& evaluated) {
    doNotOptimize(sampleAction(evaluated, 1, random));
  });
  runner.reportTimePerItem(
      "training, forward and back", observations, [&](const EvaluatedObservation& evaluated) {
        backpropagator.runBackward(evaluated.observation, backpropagator.runForward(evaluated.observation),
                                   gradient);
      });
}

}  // namespace turf
