#include "arena/train/divergence_guard.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/train/feature_mask.hpp"
#include "arena/train/parallel.hpp"
#include "arena/train/policy_agent.hpp"
#include "arena/train/quantizer.hpp"
#include "bot/network/value_estimate.hpp"
#include "engine/resolver.hpp"
#include "maps/generator.hpp"

namespace turf {
namespace {

constexpr int kGuardGameCount = 128;
// About -240 Elo. A network that is 100 Elo weaker than the reference scores less in 1 of 10,000 checks.
constexpr double kMinGuardScore = 0.2;
constexpr double kEvenScore = 0.5;

// Early in a run, weak networks beat each other in cycles, so a loss to the reference alone is no divergence.
// The score against these bots must also have fallen by kMaxBaselineScoreDrop.
constexpr std::array kBaselineSpecs = {"@greedy", "@planner:repeats=0"};
constexpr double kMaxBaselineScoreDrop = 0.2;

// Returns the outcome for seat 0, from -1 to 1, once the seats are separated.
float playUntilSeparated(State state, Agent& first, Agent& second) {
  while (true) {
    const Observation observation(state);
    if (observation.getTileCount() == 0) return ValueEstimate(observation, {}).expectedOutcome;
    SearchBudget firstBudget({0, 1}, state.turn);
    SearchBudget secondBudget({0, 1}, state.turn);
    const Orders orders = first.selectOrders(state, firstBudget);
    resolveAndApplyOrders(state, orders, second.selectOrders(state.toPerspective(kOpponent), secondBudget));
  }
}

double measureScore(const WeightBytes& weights, const AgentFactory& createOpponent, int threadCount) {
  const std::array factories = {createPolicyFactory(weights), createOpponent};
  std::vector<float> outcomes(kGuardGameCount);
  runParallelFor(outcomes.size(), threadCount, [&] {
    return [&](size_t game) {
      const size_t seat = game % kSeatCount;
      // Negative, as all training seeds are.
      const State start = generateMap(-1 - static_cast<int64_t>(game / kSeatCount), League::kSmallMaps);
      const float outcome = playUntilSeparated(start, *factories[seat](), *factories[1 - seat]());
      outcomes[game] = seat == 0 ? outcome : -outcome;
    };
  });
  return (1 + std::ranges::fold_left(outcomes, 0.0, std::plus()) / kGuardGameCount) / 2;
}

double measureBaselineScore(const WeightBytes& weights, int threadCount) {
  double total = 0;
  for (const char* spec : kBaselineSpecs)
    total += measureScore(weights, createBuiltinBot(spec).makeAgent, threadCount);
  return total / kBaselineSpecs.size();
}

}  // namespace

DivergenceGuard::DivergenceGuard(const Checkpoint& checkpoint, int threadCount) : threadCount_(threadCount) {
  Model reference = checkpoint.emaModel;
  maskInputFeatures(reference, checkpoint.config);
  referenceWeights_ = quantize(reference, checkpoint.optimizerState);
}

void DivergenceGuard::checkCheckpoint(const Checkpoint& checkpoint) {
  const auto throwDivergence = [&](const std::string& cause) {
    throw std::runtime_error(fmt::format(
        "training diverged by round {}: {}. Nothing was saved since the last good checkpoint; run again "
        "with a --rate lower than {}",
        checkpoint.iterationCount, cause, checkpoint.config.learningRate));
  };
  if (!checkpoint.isFinite()) throwDivergence("a parameter is not a finite number");
  const auto checkNetwork = [&](const WeightBytes& weights) {
    const double score = measureScore(weights, createPolicyFactory(referenceWeights_), threadCount_);
    if (score < kMinGuardScore &&
        measureBaselineScore(referenceWeights_, threadCount_) - measureBaselineScore(weights, threadCount_) >
            kMaxBaselineScoreDrop) {
      throwDivergence(
          fmt::format("its score against the run's best network is {:.2f} in {} games, expected at least {}",
                      score, kGuardGameCount, kMinGuardScore));
    }
    return score;
  };
  checkNetwork(quantize(checkpoint.model, checkpoint.optimizerState));
  WeightBytes emaWeights = exportNetwork(checkpoint);
  if (checkNetwork(emaWeights) > kEvenScore) referenceWeights_ = std::move(emaWeights);
}

}  // namespace turf
