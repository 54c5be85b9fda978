#include "bot/network/network.hpp"

#include <gtest/gtest.h>

#include "bot/network/action_decoder.hpp"
#include "bot/network/value_estimate.hpp"
#include "engine/resolver.hpp"
#include "test/support/board.hpp"
#include "test/support/positions.hpp"
#include "test/support/submitted_network.hpp"

namespace turf {
namespace {

ValueEstimate estimateValue(const State& state) {
  const Observation observation(state);
  return {observation, getSubmittedNetwork()->evaluate(observation)};
}

TEST(Observation, ContainsOnlyMutuallyReachableRegions) {
  const Observation observation(parseBoard(R"(
      8a1 8 8b1 . 8a 8 8
      .   . .   . .  . .
      8b  8 .   8 8  . .)"));
  EXPECT_EQ(observation.getTileCount(), 3);
  EXPECT_EQ(observation.decidedTiles[kMe].countCells(), 3);
  EXPECT_EQ(observation.decidedTiles[kOpponent].countCells(), 2);
}

TEST(Observation, SpawnsFillRobotsOnlyWhenNotLeading) {
  const auto getRemainingMatter = [](const std::string& row) {
    State state = parseBoard(row);
    state.noProgressTurnsLeft = 3;
    Observation observation(state);
    observation.planFillOrders();
    return observation.matterBudget;
  };
  EXPECT_EQ(getRemainingMatter("8 8a . 8a 8a1 8b1 8b"), kPurchaseCost);
  EXPECT_EQ(getRemainingMatter("8 8a . 8a 8a1 8b1 8b 8b"), 0);
}

// The committed networks were trained on these features. A change to the signature requires retraining.
TEST(Observation, MatchesFeatureSignature) {
  constexpr uint64_t kMultiplier = 1000003;
  uint64_t signature = 0;
  forEachRandomTurn(4, [&](const State& state, const Orders& /*seat0*/, const Orders& /*seat1*/) {
    for (const int feature : Observation(state).features) signature = signature * kMultiplier + feature;
  });
  EXPECT_EQ(signature, 7044190243723529358U);
}

TEST(ValueEstimate, IsExactWithoutActiveTiles) {
  const ValueEstimate valueEstimate = estimateValue(parseBoard("8a 8 8 8 8 3A 8b 8"));
  EXPECT_EQ(valueEstimate.margin, 3);
  EXPECT_EQ(valueEstimate.expectedOutcome, 1);
}

TEST(ValueEstimate, FavorsSeatWithMoreRobotsAndTiles) {
  const State state = parseBoard(R"(
      8a 8a 8a 8a 8a 8a3 8 8b  8b
      8a 8a 8a 8a 8a 8a3 8 8b1 8b
      8a 8a 8a 8a 8a 8a3 8 8b  8b)");
  EXPECT_GT(estimateValue(state).expectedOutcome, 0.8);
  EXPECT_LT(estimateValue(state.toPerspective(kOpponent)).expectedOutcome, -0.8);
}

TEST(ValueEstimate, IsInvariantUnderTransposition) {
  const ValueEstimate original = estimateValue(parseBoard(R"(
      8a1 9a 4 6  8b2
      6A  8  . 8b 9)"));
  const ValueEstimate transposed = estimateValue(parseBoard(R"(
      8a1 6A
      9a  8
      4   .
      6   8b
      8b2 9)"));
  EXPECT_NEAR(original.margin, transposed.margin, 1e-4);
  EXPECT_NEAR(original.expectedOutcome, transposed.expectedOutcome, 1e-4);
}

TEST(ActionDecoder, ProducesLegalOrdersFromRandomSubActions) {
  Random random(1);
  int checkedOrderCount = 0;
  forEachRandomTurn(4, [&](const State& state, const Orders& /*seat0*/, const Orders& /*seat1*/) {
    Observation observation(state);
    Orders orders = observation.planFillOrders();
    ActionDecoder decoder(observation, random);
    for (SubActionList subActions; !(subActions = decoder.listLegalSubActions()).empty();)
      decoder.applySubAction(subActions[random.nextInt(subActions.size())]);
    appendSubActions(decoder.getSubActions(), orders);
    Resolver resolver(state);
    for (const Action phase : {Action::kBuild, Action::kSpawn, Action::kMove}) {
      for (const Order& order : orders) {
        if (order.action != phase) continue;
        ++checkedOrderCount;
        ASSERT_EQ(phase == Action::kBuild ? resolver.resolveBuild(kMe, order.to)
                  : phase == Action::kSpawn
                      ? resolver.resolveSpawn(kMe, order.to, order.amount)
                      : resolver.resolveMove(kMe, order.from, toPoint(order.to), order.amount),
                  SkipReason::kNone);
      }
    }
  });
  EXPECT_GT(checkedOrderCount, 200);
}

}  // namespace
}  // namespace turf
