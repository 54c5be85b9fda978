#include "bot/search/opponent_model.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <set>
#include <tuple>

#include "bot/planner/planner.hpp"
#include "engine/protocol.hpp"
#include "engine/referee/referee.hpp"
#include "engine/resolver.hpp"
#include "maps/generator.hpp"
#include "test/support/positions.hpp"
#include "test/support/submitted_network.hpp"

namespace turf {
namespace {

// Plays the policy against `selectOpponentOrders`, and averages the final planner fraction over the games.
template <class OpponentPolicy>
float computeMeanPlannerFraction(OpponentPolicy selectOpponentOrders) {
  constexpr int kGameCount = 6;
  constexpr int kTurnCount = 8;
  float total = 0;
  for (int seed = 0; seed < kGameCount; ++seed) {
    Random random(seed);
    OpponentModel model;
    for (State state = generateMap(seed); state.turn < kTurnCount;) {
      const EvaluatedObservation opponentView(state.toPerspective(kOpponent), *getSubmittedNetwork());
      const Orders ownOrders =
          sampleAction(EvaluatedObservation(state, *getSubmittedNetwork()), 1, random).orders;
      resolveAndApplyOrders(state, ownOrders, selectOpponentOrders(opponentView, random));
      model.observeTurn(opponentView, ownOrders, state, {}, random);
    }
    total += model.getPlannerFraction({});
  }
  return total / kGameCount;
}

TEST(OpponentModel, DistinguishesPlannerFromNetwork) {
  EXPECT_FLOAT_EQ(OpponentModel().getPlannerFraction({}), 0.5F);
  EXPECT_GT(computeMeanPlannerFraction([](const EvaluatedObservation& seatView, Random& random) {
              return planTurn(seatView.observation.state, {}, random);
            }),
            0.7F);
  EXPECT_LT(computeMeanPlannerFraction([](const EvaluatedObservation& seatView, Random& random) {
              return sampleAction(seatView, 1, random).orders;
            }),
            0.2F);
}

TEST(OpponentModel, SamplesStrategyOfTotalWeightOne) {
  const EvaluatedObservation seatView(generateMap(1), *getSubmittedNetwork());
  Random random(1);
  for (const float plannerFraction : {0.F, 0.5F, 1.F}) {
    float totalWeight = 0;
    for (const WeightedAction& action : sampleStrategy(seatView, plannerFraction, {}, {{0, 1}, 1}, random))
      totalWeight += action.weight;
    EXPECT_NEAR(totalWeight, 1, 1e-5);
  }
}

TEST(OpponentModel, SamplesOneActionOnceBudgetIsExhausted) {
  SearchBudget budget({0, 1}, 1);
  budget.addNodes();
  Random random(1);
  EXPECT_EQ(sampleStrategy({generateMap(1), *getSubmittedNetwork()}, 1, {}, budget, random).size(), 1);
}

TEST(PlannerAction, VariesOnlyWithPlannerNoise) {
  const EvaluatedObservation seatView(generateMap(1), *getSubmittedNetwork());
  const auto countDistinctActions = [&](float plannerNoise) {
    Random random(1);
    std::set<std::string> distinctActions;
    for (int trial = 0; trial < 20; ++trial) {
      Orders orders = samplePlannerAction(seatView, plannerNoise, random).orders;
      std::sort(orders.begin(), orders.end(), [](const Order& a, const Order& b) {
        return std::tie(a.from, a.to) < std::tie(b.from, b.to);
      });
      distinctActions.insert(formatOrders(orders));
    }
    return distinctActions.size();
  };
  EXPECT_EQ(countDistinctActions(0), 1);
  EXPECT_GT(countDistinctActions(0.25F), 3);
}

TEST(PlannerAction, IsLegalAtMaximumPlannerNoise) {
  Random random(1);
  forEachRandomTurn(4, [&](const State& state, const Orders& /*seat0*/, const Orders& /*seat1*/) {
    const CandidateAction candidate =
        samplePlannerAction(EvaluatedObservation(state, *getSubmittedNetwork()), 1, random);
    EXPECT_TRUE(std::isfinite(candidate.negativeLogProbability));
    Referee referee(state);
    referee.playTurn(toResponse(candidate.orders), toResponse({}));
    EXPECT_TRUE(referee.getLastOutcome(0).skipped.empty()) << formatOrders(candidate.orders);
  });
}

}  // namespace
}  // namespace turf
