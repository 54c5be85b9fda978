#include "bot/search/opponent_model.hpp"

#include <cmath>

#include "engine/resolver.hpp"

namespace turf {
namespace {

CandidateAction sampleOpponentAction(const EvaluatedObservation& seatView, bool usePlanner,
                                     const SearchParameters& parameters, Random& random) {
  return usePlanner ? samplePlannerAction(seatView, parameters.plannerNoise, random)
                    : sampleAction(seatView, parameters.opponentTemperature, random);
}

int countDifferingTiles(const State& predicted, const State& actual, const Bitboard& mask) {
  int count = 0;
  for (Cell cell : mask) {
    if (predicted.robots[cell] != actual.robots[cell] ||
        predicted.owned[kOpponent].contains(cell) != actual.owned[kOpponent].contains(cell) ||
        predicted.recyclers.contains(cell) != actual.recyclers.contains(cell))
      ++count;
  }
  return count;
}

}  // namespace

// The protocol does not reveal the opponent's orders, so a sample is scored by its successor position.
void OpponentModel::observeTurn(const EvaluatedObservation& previousView, const Orders& ownOrders,
                                const State& nextState, const SearchParameters& parameters, Random& random) {
  constexpr int kTrialCount = 3;
  int accuracyGap = 0;
  for (int trial = 0; trial < 2 * kTrialCount; ++trial) {
    const bool usePlanner = trial < kTrialCount;
    State state = previousView.observation.state.toPerspective(kOpponent);
    resolveAndApplyOrders(state, ownOrders,
                          sampleOpponentAction(previousView, usePlanner, parameters, random).orders);
    accuracyGap +=
        (usePlanner ? -1 : 1) * countDifferingTiles(state, nextState, previousView.observation.activeArea);
  }
  plannerAccuracyGap_ +=
      parameters.opponentEmaRate * (static_cast<float>(accuracyGap) / kTrialCount - plannerAccuracyGap_);
}

float OpponentModel::getPlannerFraction(const SearchParameters& parameters) const {
  return parameters.maxPlannerFraction / (1 + std::exp(-parameters.opponentLogitScale * plannerAccuracyGap_));
}

MixedStrategy sampleStrategy(const EvaluatedObservation& seatView, float plannerFraction,
                             const SearchParameters& parameters, const SearchBudget& budget, Random& random) {
  // The policy is cheap to sample and often repeats an action, so more draws rank its actions better.
  constexpr int kPolicyDrawsPerSample = 3;
  const int sampleCount = parameters.opponentSampleCount;
  const int plannerSampleCount =
      static_cast<int>(plannerFraction * static_cast<float>(sampleCount) + random.nextFloat());
  MixedStrategy strategy;
  for (int sample = 0; sample < sampleCount; ++sample) {
    const bool usePlanner = sample < plannerSampleCount;
    const int drawCount = usePlanner ? 1 : kPolicyDrawsPerSample;
    for (int draw = 0; draw < drawCount && (strategy.empty() || !budget.isExhausted()); ++draw) {
      addWeightedAction(strategy, sampleOpponentAction(seatView, usePlanner, parameters, random),
                        1 / static_cast<float>(sampleCount * drawCount));
    }
  }
  return strategy;
}

}  // namespace turf
