#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "bot/network/value_estimate.hpp"
#include "bot/network/weights.hpp"
#include "bot/search/candidates.hpp"
#include "bot/search/mixed_strategy.hpp"
#include "bot/search/rollout.hpp"
#include "bot/search/searcher.hpp"
#include "bot/search/successive_halving.hpp"
#include "engine/protocol.hpp"
#include "engine/resolver.hpp"
#include "maps/generator.hpp"
#include "test/support/board.hpp"
#include "test/support/submitted_network.hpp"

namespace turf {
namespace {

int evaluationCount = 0;

// Counts evaluations by the last layer, which always uses the network's kernel.
void applyLayerAndCountEvaluations(const Layer& layer, Epilogue epilogue, const int16_t* in, int16_t* out,
                                   int rowCount) {
  if (layer.outputCount == kOutputCount) ++evaluationCount;
  applyLayer(layer, epilogue, in, out, rowCount);
}

int countEvaluations(const State& state, SearchBudget budget, const SearchParameters& parameters = {}) {
  static const auto network =
      std::make_shared<const Network>(unpackWeights(getPackedWeights()), applyLayerAndCountEvaluations);
  evaluationCount = 0;
  Searcher(network, parameters).selectOrders(state, budget);
  return evaluationCount;
}

CandidateAction createSpawnAction(int column, float negativeLogProbability) {
  CandidateAction action = {{}, negativeLogProbability};
  action.orders.addSpawn(toCell(column, 0), 1);
  return action;
}

// Owns what a SearchContext refers to.
struct SearchFixture {
  SearchFixture(const State& state, int nodeLimit)
      : ownView(state, *getSubmittedNetwork()),
        opponentView(state.toPerspective(kOpponent), *getSubmittedNetwork()),
        budget({0, nodeLimit}, 1) {}

  EvaluatedObservation ownView;
  EvaluatedObservation opponentView;
  SearchBudget budget;
  SearchContext context = {{&ownView, &opponentView}, *getSubmittedNetwork(), budget};
};

std::string computeResponse(const State& state, SearchBudget budget) {
  return formatOrders(Searcher(getSubmittedNetwork()).selectOrders(state, budget));
}

TEST(MixedStrategy, MergesEqualActionsAndSortsByWeightThenPolicyProbability) {
  MixedStrategy strategy;
  for (const int column : {3, 2, 4, 1, 4})
    addWeightedAction(strategy, createSpawnAction(column, static_cast<float>(column)), 1);
  std::vector<std::pair<int, float>> weightsByColumn;
  for (const WeightedAction& action : strategy)
    weightsByColumn.emplace_back(getColumn(action.orders[0].to), action.weight);
  EXPECT_EQ(weightsByColumn, (std::vector<std::pair<int, float>>{{4, 2}, {1, 1}, {2, 1}, {3, 1}}));
}

TEST(LocalResampling, PreservesOrdersOutsideNeighborhood) {
  const EvaluatedObservation seatView(parseBoard(R"(
      8   8 8 8 8 8 8 8 8   8
      8a2 8 8 8 8 8 8 8 8a2 8
      8   8 8 8 8b1 8 8 8 8 8)",
                                                 0),
                                      *getSubmittedNetwork());
  Orders parentOrders;
  parentOrders.addMove(toCell(0, 1), toCell(0, 0), 2);
  parentOrders.addMove(toCell(8, 1), toCell(9, 1), 2);
  Random random(1);
  std::map<int, int> countsByRetainedOrders;
  for (int trial = 0; trial < 50; ++trial) {
    const std::string resampledOrders =
        formatOrders(resampleActionLocally(seatView, parentOrders,
                                           sampleNeighborhood(seatView, parentOrders, 2, random), 8, random)
                         .orders);
    ++countsByRetainedOrders[static_cast<int>(resampledOrders.find("MOVE 2 0 1 0 0") != std::string::npos) +
                             2 * static_cast<int>(resampledOrders.find("MOVE 2 8 1 9 1") !=
                                                  std::string::npos)];
  }
  EXPECT_EQ(countsByRetainedOrders[0], 0);
  EXPECT_GT(countsByRetainedOrders[1], 5);
  EXPECT_GT(countsByRetainedOrders[2], 5);
}

TEST(Rollout, ReturnsExactUtilityWithoutActiveTiles) {
  const SearchFixture fixture(parseBoard("9a 9a 9a 9a 4a 9b9 9b"), 10);
  Orders buildOrders;
  buildOrders.addBuild(toCell(4, 0));
  EXPECT_FLOAT_EQ(evaluateByRollout(fixture.context, buildOrders, {}, 3, {}).value(),
                  1 + 2 * kMarginUtilityWeight);
  EXPECT_FLOAT_EQ(fixture.budget.getUsedFraction(), 0.1F);
}

TEST(Rollout, ReusesNodesOfShallowerRolloutAndStopsAtNodeLimit) {
  const SearchFixture fixture(generateMap(4), 4);
  const std::optional<float> leafUtility = evaluateByRollout(fixture.context, {}, {}, 0, {});
  ASSERT_TRUE(leafUtility);
  EXPECT_TRUE(evaluateByRollout(fixture.context, {}, {}, 1, {}));
  EXPECT_FLOAT_EQ(fixture.budget.getUsedFraction(), 0.75F);
  EXPECT_FALSE(evaluateByRollout(fixture.context, {}, {}, 2, {}));
  EXPECT_FLOAT_EQ(fixture.budget.getUsedFraction(), 1);
  EXPECT_EQ(evaluateByRollout(fixture.context, {}, {}, 0, {}), leafUtility);
}

TEST(SuccessiveHalving, FindsOnlyDefenseForEitherSeat) {
  const State state = parseBoard("9a 9a 9a 9a 9a 4a 9b9 9b");
  CandidateAction attack = {{}, 0};
  attack.orders.addMove(toCell(6, 0), toCell(5, 0), 9);
  const MixedStrategy responses = {{attack, 1}};
  // At this temperature the first candidate is nearly uniform, so the result is the search's.
  const SearchParameters parameters = {.temperature = 100, .usePlannerActions = false};
  for (int seat = 0; seat < kSeatCount; ++seat) {
    const SearchFixture fixture(state.toPerspective(seat), 100);
    Random random(seat);
    EXPECT_EQ(formatOrders(SuccessiveHalving(fixture.context, parameters, seat, responses, random)
                               .findBestResponse(1)
                               .orders),
              "BUILD 5 0");
  }
}

TEST(SearchBudget, MeasuresNodesOrTime) {
  SearchBudget nodeBudget({0, 100}, 1);
  nodeBudget.addNodes(99);
  EXPECT_FALSE(nodeBudget.isExhausted());
  nodeBudget.addNodes();
  EXPECT_TRUE(nodeBudget.isExhausted());

  // Half of a one-hour budget is used.
  EXPECT_NEAR(SearchBudget({3600000, 0}, 1, Clock::now() - std::chrono::minutes(30)).getUsedFraction(), 0.5,
              0.1);
}

// The budget is checked before each evaluation, so a time limit is exceeded by at most one.
TEST(Searcher, StartsNoEvaluationAfterLimit) {
  constexpr int kRootEvaluationCount = 2;
  for (const int nodeLimit : {1, 2, 7, 30, 31}) {
    EXPECT_EQ(countEvaluations(generateMap(4), {{0, nodeLimit}, 1}), nodeLimit + kRootEvaluationCount);
  }
  EXPECT_EQ(countEvaluations(generateMap(4), {{}, 1, Clock::now() - std::chrono::seconds(1)}), 1);
}

TEST(Searcher, UsesFractionOfBudgetInWonOrLostPosition) {
  State state = generateMap(4);
  EXPECT_GT(countEvaluations(state, {{0, 100}, 1}, {.certaintyThreshold = 0.9F}), 100);
  state.matter[kMe] = 20 * kPurchaseCost;
  for (int seat = 0; seat < kSeatCount; ++seat)
    EXPECT_LT(countEvaluations(state.toPerspective(seat), {{0, 100}, 1}, {.certaintyThreshold = 0.9F}), 20);
}

TEST(Searcher, SearchesForOpponentOnlyInContact) {
  const auto dependsOnOpponentSearch = [](const State& state) {
    const auto selectOrders = [&](float opponentBudgetFraction, uint64_t seed) {
      SearchBudget budget({0, 30}, 1);
      return formatOrders(
          Searcher(getSubmittedNetwork(), {.opponentBudgetFraction = opponentBudgetFraction}, seed)
              .selectOrders(state, budget));
    };
    return std::ranges::any_of(std::views::iota(0, 10),
                               [&](int seed) { return selectOrders(0, seed) != selectOrders(1, seed); });
  };
  EXPECT_FALSE(dependsOnOpponentSearch(parseBoard(R"(
      8a 8a2 8 8 8 8b2 8b
      8a 8a  8 8 8 8b  8b
      8a 8a2 8 8 8 8b2 8b)")));
  EXPECT_TRUE(dependsOnOpponentSearch(parseBoard(R"(
      8 8a 8a2 8 8b2 8b 8
      8 8a 8a  8 8b  8b 8
      8 8a 8a2 8 8b2 8b 8)")));
}

TEST(Searcher, TerminatesWhenActionsRunOutBeforeBudget) {
  EXPECT_LT(countEvaluations(parseBoard("9a1 9 9 9b1", 0), {{0, 1000000}, 1}), 1000);
}

TEST(Searcher, BuildsRecyclerAtChokePoint) {
  const State state = parseBoard(R"(
      9a 9a 9a .  .   .
      9a 9a 9a 4a 9b9 9b
      9a 9a 9a .  .   .)");
  EXPECT_EQ(computeResponse(state, {{0, 100}, 1}), "BUILD 3 1");
}

TEST(Searcher, IsDeterministicUnderNodeLimit) {
  EXPECT_EQ(computeResponse(generateMap(4), {{0, 60}, 0}), computeResponse(generateMap(4), {{0, 60}, 0}));
}

TEST(Searcher, ReturnsOrdersAfterDeadline) {
  const std::string response =
      computeResponse(generateMap(4), {{}, 1, Clock::now() - std::chrono::seconds(1)});
  EXPECT_NE(response.find("MOVE"), std::string::npos);
}

TEST(Searcher, FillsIsolatedRegion) {
  EXPECT_EQ(computeResponse(parseBoard("8a1 8 . 8b", 0), {{0, 10}, 1}), "MOVE 1 0 0 1 0");
}

}  // namespace
}  // namespace turf
