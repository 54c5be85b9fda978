#include <fmt/core.h>

#include "arena/agents/planner/baseline_stages.hpp"
#include "arena/agents/rollout_registration.hpp"
#include "arena/bench/bench.hpp"
#include "engine/resolver.hpp"
#include "maps/generator.hpp"

namespace turf {
namespace {

constexpr std::array kEvaluationTurns = {5, 10, 20};

struct EvaluationGame {
  State start;
  std::array<State, kEvaluationTurns.size()> positions;
  float result = 0;
};

// Plays `gameCount` noisy planner self-play games on held-out seeds, and returns those that are not drawn.
std::vector<EvaluationGame> playEvaluationGames(int gameCount) {
  constexpr int64_t kFirstSeed = 9'000'000;
  BaselineParameters parameters;
  parameters.repeatCount = 1;
  std::vector<EvaluationGame> decisiveGames;
  for (int index = 0; index < gameCount; ++index) {
    Random random(index);
    EvaluationGame game = {generateMap(kFirstSeed + index), {}};
    State state = game.start;
    while (!state.isTerminal()) {
      const Orders firstOrders = planBaselineTurn(state, parameters, random);
      resolveAndApplyOrders(state, firstOrders,
                            planBaselineTurn(state.toPerspective(kOpponent), parameters, random));
      for (size_t turnIndex = 0; turnIndex < kEvaluationTurns.size(); ++turnIndex) {
        if (state.turn <= kEvaluationTurns[turnIndex]) game.positions[turnIndex] = state;
      }
    }
    game.result = computeOutcome(state);
    if (game.result != 0) decisiveGames.push_back(game);
  }
  return decisiveGames;
}

// The percentage of games in which the winner's perspective has the higher value. Ties count as 0.5.
double computeAccuracyPercent(Evaluator& evaluator, const std::vector<EvaluationGame>& games,
                              size_t turnIndex) {
  int halfPoints = 0;
  for (const EvaluationGame& game : games) {
    std::array<float, kSeatCount> values{};
    for (int seat = 0; seat < kSeatCount; ++seat) {
      evaluator.setRoot(game.start.toPerspective(seat));
      values[seat] = evaluator.evaluate(game.positions[turnIndex].toPerspective(seat));
    }
    const float valueDifference = game.result * (values[0] - values[1]);
    halfPoints += valueDifference > 0 ? 2 : valueDifference == 0 ? 1 : 0;
  }
  return 100. * halfPoints / (2. * static_cast<double>(games.size()));
}

}  // namespace

void runEvaluatorsBenchmark(BenchmarkRunner& runner) {
  constexpr int kMinGameCount = 8;
  constexpr double kGamesPerSecond = 2000;
  constexpr size_t kTimedTurnIndex = 1;
  const std::vector<EvaluationGame> games = playEvaluationGames(
      std::max(kMinGameCount, static_cast<int>(kGamesPerSecond * runner.getDurationSeconds())));
  runner.reportResult("games with a winner", static_cast<double>(games.size()), "games");
  for (const std::string& name : getEvaluatorNames()) {
    const std::unique_ptr<Evaluator> evaluator = createEvaluatorFactory(name)();
    const auto runBatch = [&] {
      for (const EvaluationGame& game : games)
        doNotOptimize(evaluator->evaluate(game.positions[kTimedTurnIndex]));
    };
    runner.reportResult(name + ": one position",
                        runner.measureNanosecondsPerOperation(games.size(), runBatch), "ns");
    for (size_t turnIndex = 0; turnIndex < kEvaluationTurns.size(); ++turnIndex) {
      runner.reportResult(fmt::format("{}: winner named after turn {}", name, kEvaluationTurns[turnIndex]),
                          computeAccuracyPercent(*evaluator, games, turnIndex), "%");
    }
  }
}

}  // namespace turf
