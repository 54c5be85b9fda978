#include <gmock/gmock.h>

#include <algorithm>

#include "arena/agents/planner/endgame.hpp"
#include "arena/agents/planner/explanation.hpp"
#include "arena/agents/planner/fallback_moves.hpp"
#include "arena/agents/planner/matching.hpp"
#include "bot/planner/movement.hpp"
#include "bot/planner/seal.hpp"
#include "engine/protocol.hpp"
#include "engine/referee/referee.hpp"
#include "maps/generator.hpp"
#include "maps/map_file.hpp"
#include "maps/rectangle.hpp"
#include "test/arena/agents/planner/baseline_planning.hpp"
#include "test/support/positions.hpp"

namespace turf {
namespace {

TEST(OpponentStackClasses, ClassifiesStacksByReachability) {
  // Tile (3, 0) stays passable long enough for the adjacent opponent stack to cross, but not for kMe.
  const State state = parseBoard(R"(8a 8 8 2 8b1 . 8b1
                               .  . . 9B .  . .)");
  const PlannerAnalysis analysis(state);
  EXPECT_EQ(analysis.opponentStacks.incoming, createTileSet({{4, 0}}));
  EXPECT_FALSE(analysis.opponentStacks.targets.hasAny());
  EXPECT_EQ(analysis.opponentStacks.disconnected, createTileSet({{6, 0}}));
}

TEST(Attack, AddsFallbackForBlockableMove) {
  const State state = parseBoard(R"(. 8   .
                               . 8a1 8b)");
  Orders orders;
  orders.addMove(toCell(1, 1), toCell(2, 1), 1);
  addFallbackMoves(state, orders);
  Orders block;
  block.addBuild(toCell(2, 1));
  State blocked = state;
  resolveAndApplyOrders(blocked, orders, block);
  EXPECT_EQ(blocked.getRobotCount(kMe, toCell(1, 0)), 1);
  State unblocked = state;
  resolveAndApplyOrders(unblocked, orders, {});
  EXPECT_EQ(unblocked.getRobotCount(kMe, toCell(2, 1)), 1);
}

TEST(MovementPlanner, DistributesRobotsAlongBoundary) {
  State state = createRectangleMap(5, 11, 0);
  for (int y : {0, 1, 3, 4}) state.robots[toCell(0, y)] = 0;
  state.occupied -= createTileSet({{0, 0}, {0, 1}, {0, 3}, {0, 4}});
  state.robots[toCell(0, 2)] = 5;
  BaselineFixture fixture(state, createNoiselessParameters());
  planMovesAndSpawns(fixture.context);
  Bitboard targets;
  for (const MoveAssignment& moveAssignment : fixture.context.moveAssignments)
    targets.set(moveAssignment.target);
  EXPECT_GE(targets.countCells(), 3);
}

TEST(MovementPlanner, MinCostMatchingMatchesBruteForce) {
  constexpr int kSize = 5;
  Random random(2);
  Targets targets;
  for (int index = 0; index < kSize; ++index) targets.push({toCell(2 * index, 0), 0, 500});
  for (int trial = 0; trial < 50; ++trial) {
    AssignmentProblem assignment(targets, 0);
    for (int group = 0; group < kSize; ++group) {
      TargetCosts costs{};
      for (int target = 0; target < kSize; ++target) costs[target] = static_cast<float>(random.nextInt(20));
      assignment.costs.push(costs);
    }
    const auto computeTotalCost = [&](const TargetIndices& targetIndices) {
      float total = 0;
      for (int group = 0; group < kSize; ++group) total += computeGroupCost(assignment, targetIndices, group);
      return total;
    };
    TargetIndices order;
    for (int index = 0; index < kSize; ++index) order.push(index);
    float minCost = computeTotalCost(order);
    while (std::next_permutation(order.begin(), order.end()))
      minCost = std::min(minCost, computeTotalCost(order));
    ASSERT_FLOAT_EQ(computeTotalCost(solveMinCostMatching(assignment, {})), minCost);
    ASSERT_GE(computeTotalCost(assignment.solveGreedy({})), minCost);
  }
}

TEST(Endgame, FindsWinningWallBehindFrontWall) {
  // The front wall needs 2 recyclers, and only 1 is affordable.
  BaselineFixture fixture(parseBoard(R"(9a 9a 9a .  9a 9b1
                             9a 9a 9a 9a 3a .
                             9a 9a 9a .  9a 9b1)"));
  solveWallEndgame(fixture.context);
  EXPECT_EQ(formatOrders(fixture.context.orders), "BUILD 4 1");
  EXPECT_EQ(computeWorstCaseMargin(fixture.context, {}), 6);
}

TEST(Opening, SelectsVariantOnlyWithinOpeningLengthAndBudget) {
  const auto countChangedVariants = [](int turn, int nodeLimit) {
    int changedCount = 0;
    for (int seed = 1; seed <= 6; ++seed) {
      State state = generateMap(seed);
      state.turn = turn;
      PlannerAgent planner;
      selectAgentOrders(planner, state, nodeLimit);
      changedCount +=
          planner.getLastVariant().parameters.incomeThreshold != BaselineParameters().incomeThreshold ? 1 : 0;
    }
    return changedCount;
  };
  const int length = BaselineParameters().openingLength;
  EXPECT_GT(countChangedVariants(length - 1, 1000), 0);
  EXPECT_EQ(countChangedVariants(length - 1, 1), 0);
  EXPECT_EQ(countChangedVariants(length, 1000), 0);
}

TEST(Planner, ReturnsLegalOrdersInRandomPositions) {
  forEachRandomTurn(3, [](const State& state, const Orders& /*seat0*/, const Orders& /*seat1*/) {
    if (state.turn % 4 != 0) return;
    PlannerAgent planner;
    Referee referee(state);
    referee.playTurn(toResponse(selectAgentOrders(planner, state)), toResponse({}));
    EXPECT_TRUE(referee.getLastOutcome(0).skipped.empty()) << formatMap(state);
  });
}

TEST(Explanation, ReportsReasonForEveryOrder) {
  State state = generateMap(7);
  PlannerAgent planner;
  for (; state.turn < 30; resolveAndApplyOrders(state, planBaselineTestOrders(state),
                                                planBaselineTestOrders(state.toPerspective(kOpponent)))) {
    const Orders orders = selectAgentOrders(planner, state, 20);
    std::map<std::tuple<Action, int, int>, int> amounts;
    for (const Order& order : orders) amounts[{order.action, order.from, order.to}] -= order.amount;
    for (const StageReport& report : explainOrders(state, planner.getLastVariant())) {
      for (const auto& [order, reason] : report.decisions) {
        EXPECT_GT(reason.size(), std::string("makes for ").size()) << report.stageName;
        if (order.action != Action::kMove || order.from != order.to)
          amounts[{order.action, order.from, order.to}] += order.amount;
      }
    }
    for (const auto& [order, amount] : amounts) EXPECT_EQ(amount, 0) << "turn " << state.turn;
  }
}

TEST(BaselineStages, InsertsEachStageAfterItsPredecessor) {
  std::vector<std::string> names;
  for (const BaselineStage& stage : getBaselineStages()) names.emplace_back(stage.name);
  EXPECT_THAT(names, testing::ElementsAre("savings", "seal", "small ending", "retreat", "bidding", "defence",
                                          "income purse", "income", "expansion purse", "fill", "empty sites",
                                          "movement", "freed robots", "escape"));
}

TEST(BaselineStages, EqualsSubmittedPlannerWithoutAdditionalStages) {
  BaselineParameters parameters;
  parameters.maxEndgameSiteCount = 0;
  forEachRandomTurn(2, [&](const State& state, const Orders& /*seat0*/, const Orders& /*seat1*/) {
    EXPECT_EQ(formatOrders(planBaselineTestOrders(state, parameters)), formatOrders(planTestOrders(state)))
        << formatMap(state);
  });
}

}  // namespace
}  // namespace turf
