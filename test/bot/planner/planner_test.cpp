#include <algorithm>

#include "bot/analysis/economy.hpp"
#include "bot/planner/assignment.hpp"
#include "bot/planner/defense.hpp"
#include "bot/planner/movement.hpp"
#include "bot/planner/recyclers.hpp"
#include "bot/planner/seal.hpp"
#include "engine/protocol.hpp"
#include "maps/map_file.hpp"
#include "maps/rectangle.hpp"
#include "test/bot/planner/planning.hpp"
#include "test/support/positions.hpp"

namespace turf {
namespace {

FrontLine computeFrontLine(const State& state) { return {state, Territory(state)}; }

TEST(Boundary, IsLastOwnTileOrContestedTile) {
  EXPECT_EQ(computeFrontLine(parseBoard("8a1 8 8 8b1")).boundary, createTileSet({{1, 0}}));
  EXPECT_EQ(computeFrontLine(parseBoard("8a1 8 8 8 8b1")).boundary, createTileSet({{2, 0}}));
}

TEST(Boundary, IncludesContestedTileAdjacentOnlyToOwnTiles) {
  EXPECT_TRUE(computeFrontLine(parseBoard("8a1 8 8b1\n8 8 .")).boundary.contains(toCell(1, 1)));
}

TEST(Boundary, WeightsExpiringTileFractionally) {
  EXPECT_FLOAT_EQ(computeFrontLine(parseBoard("8a1 4 8b1")).boundarySize, 1);
  EXPECT_FLOAT_EQ(computeFrontLine(parseBoard("8a1 4 8b1\n. 9B .")).boundarySize, 0.4F);
}

TEST(OpponentStackClasses, DisconnectedStacksCauseNoOrders) {
  const Orders orders = planTestOrders(parseBoard("8a 8a1 . 8b9", 100));
  EXPECT_EQ(formatOrders(orders), "WAIT");
}

PlannerParameters createNoRecyclerParameters() {
  PlannerParameters parameters;
  parameters.enableBlocking = parameters.enableIncome = parameters.enableSealing = false;
  return parameters;
}

TEST(Defense, HoldsThreatenedTileAndSpawnsMissingRobots) {
  PlanningFixture fixture(parseBoard("8a 8a 8a1 8b3 8b", 20), createNoRecyclerParameters());
  planDefense(fixture.context);
  EXPECT_EQ(fixture.context.orderBuilder.moveCounts[toCell(2, 0)][kStay], 1);
  EXPECT_EQ(fixture.context.orderBuilder.spawnCounts[toCell(2, 0)], 2);
}

TEST(Defense, BlocksEmptyTileWhenSpawnsAreInsufficient) {
  const State state = parseBoard("9a 9a 9a 6a 9b4 9b 9b 9b 9b");
  EXPECT_EQ(sumOrderAmounts(planTestOrders(state), Action::kBuild, toCell(3, 0)), 1);
}

TEST(Defense, SpawnsWhenRecyclerValueIsTooLow) {
  const State state = parseBoard(R"(4a 4a .   .
                               4a 9a 9b1 9b
                               .  4a .   .)",
                                 10, 0);
  PlannerParameters parameters;
  parameters.blockEarlyBias = parameters.blockBias = -20;
  parameters.enableSealing = false;
  PlanningFixture fixture(state, parameters);
  planDefense(fixture.context);
  EXPECT_EQ(fixture.context.orderBuilder.spawnCounts[toCell(1, 1)], 1);
  EXPECT_LT(RecyclerEvaluator(PlanningFixture(state).context).evaluateSite(toCell(1, 1)), -3);
}

TEST(Defense, UsesAugmentingPathWithoutSpawning) {
  const State state = parseBoard(R"(8a1 8a1 8a
                               .   8b1 8b1)");
  for (const bool useAugmentingPaths : {true, false}) {
    PlannerParameters parameters = createNoRecyclerParameters();
    parameters.useAugmentingPaths = useAugmentingPaths;
    PlanningFixture fixture(state, parameters);
    OrderBuilder& orderBuilder = fixture.context.orderBuilder;
    orderBuilder.addMove(toCell(1, 0), kStay, 1);
    EXPECT_EQ(assignRobotByAugmentingPath(fixture.context, toCell(2, 0), false), useAugmentingPaths);
    EXPECT_EQ(orderBuilder.arrivalCounts[toCell(1, 0)], 1);
    EXPECT_EQ(orderBuilder.arrivalCounts[toCell(2, 0)], useAugmentingPaths ? 1 : 0);
  }
}

// Returns the maximum covered value over all assignments of `robotOrigins`; kNoCell denotes a spawn.
// NOLINTNEXTLINE(misc-no-recursion)
float computeMaxCoveredValue(std::vector<Cell> robotOrigins, CoverageRequests& requests) {
  if (robotOrigins.empty()) return 0;
  const Cell origin = robotOrigins.back();
  robotOrigins.pop_back();
  float best = computeMaxCoveredValue(robotOrigins, requests);
  for (CoverageRequest& request : requests) {
    if (request.robotCount == 0 ||
        (origin != kNoCell && !Bitboard::fromCell(origin).dilate().contains(request.cell)))
      continue;
    --request.robotCount;
    best = std::max(best, request.value + computeMaxCoveredValue(robotOrigins, requests));
    ++request.robotCount;
  }
  return best;
}

TEST(Defense, CoverageMatchesBruteForce) {
  Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    State state = parseBoard("8a 8a 8a 8a\n8a 8a 8a 8a\n8a 8a 8a 8a", kPurchaseCost * random.nextInt(2));
    std::vector<Cell> robotOrigins(state.matter[kMe] / kPurchaseCost, kNoCell);
    for (int robot = 0; robot < 5; ++robot) {
      const int x = random.nextInt(4);
      const Cell cell = toCell(x, random.nextInt(3));
      state.setTile(cell, 8, kMe, state.robots[cell] + 1);
      robotOrigins.push_back(cell);
    }
    CoverageRequests requests;
    for (Cell cell : state.land) {
      if (random.nextInt(2) == 0)
        requests.push({cell, 1 + random.nextInt(2), static_cast<float>(10 + random.nextInt(90)), 1});
    }
    PlanningFixture fixture(state, createNoRecyclerParameters());
    satisfyRequests(fixture.context, requests);
    float coveredValue = 0;
    for (const CoverageRequest& request : requests) {
      ASSERT_LE(fixture.context.orderBuilder.arrivalCounts[request.cell], request.robotCount);
      coveredValue += request.value * fixture.context.orderBuilder.arrivalCounts[request.cell];
    }
    ASSERT_FLOAT_EQ(coveredValue, computeMaxCoveredValue(robotOrigins, requests)) << formatMap(state);
  }
}

TEST(Defense, CreatesRequestForContestedTile) {
  const State state = parseBoard(R"(8 8 8   8   8 8
                               8 8 8a1 8b1 8 8
                               8 8 8a  8b  8 8)");
  const CoverageRequests requests = listCoverageRequests(PlanningFixture(state).context);
  EXPECT_TRUE(std::ranges::any_of(requests, [](const CoverageRequest& request) {
    return request.cell == toCell(2, 0) && request.value > PlannerParameters().minRequestValue;
  }));
}

TEST(Attack, AttacksUndefendableStack) {
  const Orders orders = planTestOrders(parseBoard("8a 8a5 8b1 8b 8b 8b", 0, 10));
  EXPECT_GE(sumOrderAmounts(orders, Action::kMove, toCell(2, 0)), 3);
}

TEST(Attack, AvoidsMoveThatEndsOnGrassIfBlocked) {
  const State state = parseBoard(R"(.  9A  .  .
                               8a 1a1 8b 8b)",
                                 0);
  Orders block;
  block.addBuild(toCell(2, 1));
  for (const bool avoidBlockedMoveLoss : {true, false}) {
    PlannerParameters parameters;
    parameters.avoidBlockedMoveLoss = avoidBlockedMoveLoss;
    State next = state;
    resolveAndApplyOrders(next, planTestOrders(state, parameters), block);
    EXPECT_EQ(next.countRobots(kMe), avoidBlockedMoveLoss ? 1 : 0);
  }
}

TEST(MovementPlanner, RoutesAroundExpiringTiles) {
  const State state = parseBoard(R"(.   .  9B .  . . . . .
                               8a1 8a 2  8  8 8 8 8 8b1
                               8   .  .  8  . . . . .
                               8   8  8  8  . . . . .)",
                                 0, 0);
  EXPECT_EQ(sumOrderAmounts(planTestOrders(state), Action::kMove, toCell(0, 2)), 1);
}

TEST(MovementPlanner, SpendsLargeBudgetOnSingleTarget) {
  EXPECT_GT(sumOrderAmounts(planTestOrders(parseBoard("8a1 8 8 8 8b1", 300)), Action::kSpawn), 3);
}

TEST(MovementPlanner, ReservesUndefendableTileForRecycler) {
  const auto countArrivals = [](const char* rows) {
    const Orders orders = planTestOrders(parseBoard(rows));
    return sumOrderAmounts(orders, Action::kSpawn, toCell(2, 0)) +
           sumOrderAmounts(orders, Action::kMove, toCell(2, 0));
  };
  EXPECT_EQ(countArrivals("8a 8a1 8a1 8 8b9"), 0);
  EXPECT_GT(countArrivals("8a 8a1 8a1 8 8b2"), 0);
}

TEST(MovementPlanner, ReleasesDefenderReplacedBySpawn) {
  PlannerParameters parameters;
  parameters.releasedRobotMaxCost = kUnreachableCost / 2;
  PlanningFixture fixture(parseBoard("8 8 8\n8a 8a1 8b1"), parameters);
  OrderBuilder& orderBuilder = fixture.context.orderBuilder;
  orderBuilder.addMove(toCell(1, 1), kStay, 1);
  orderBuilder.addSpawn(toCell(1, 1), 1);
  reassignReleasedRobots(fixture.context);
  EXPECT_EQ(orderBuilder.arrivalCounts[toCell(1, 1)], 1);
  EXPECT_EQ(orderBuilder.moveCounts[toCell(1, 1)][kStay], 0);
}

TEST(Recyclers, MarginalMatterValueDecreasesWithAbsoluteLead) {
  const auto computeMarginalValue = [](float lead) {
    return kPublishedMaterialModel.predictTileMargin(lead + 1, 6, 3) -
           kPublishedMaterialModel.predictTileMargin(lead, 6, 3);
  };
  EXPECT_GT(computeMarginalValue(0), 5 * computeMarginalValue(20));
  EXPECT_GT(computeMarginalValue(0), 5 * computeMarginalValue(-20));
}

TEST(Recyclers, SelectsProfitableSiteWithMinimalTileLoss) {
  const State state = parseBoard(R"(4a 9a 4a 8a1 8 8 8 8 8b1
                               9a 8a 9a 8a1 8 8 8 8 8b1
                               4a 9a 4a 8a1 8 8 8 8 8b1
                               8  8  8  8a1 8 8 8 8 8b1)");
  EXPECT_EQ(findBestIncomeSite(PlanningFixture(state).context).cell, toCell(1, 1));
}

TEST(Recyclers, SiteValueIncludesDisconnectedTiles) {
  // The tiles on the left are outside the recycler's range, but are disconnected before kMe can reach them.
  const State state = parseBoard("9 9 9 9 9 8 8a 8a1 8 8 8b1");
  const PlanningFixture fixture(state);
  const RecyclerEvaluator recyclerEvaluator(fixture.context);
  EXPECT_LT(recyclerEvaluator.evaluateSite(toCell(6, 0)),
            recyclerEvaluator.estimateSiteValue(toCell(6, 0)) - 2);
}

TEST(Recyclers, SealsOnlyWithAffordableWinningWall) {
  const char* const wonBoard = R"(9a 9a 9a 6a 9b3 9b
                             9a 9a 9a 6a 9b3 9b)";
  PlanningFixture affordableWall(parseBoard(wonBoard, 20));
  sealWonGame(affordableWall.context);
  EXPECT_EQ(formatOrders(affordableWall.context.orders), "BUILD 3 0;BUILD 3 1");
  PlanningFixture unaffordableWall(parseBoard(wonBoard, 19));
  sealWonGame(unaffordableWall.context);
  EXPECT_TRUE(unaffordableWall.context.orders.empty());
  PlanningFixture tiedPosition(parseBoard("9a 9a 6a 9b3 9b", 20));
  sealWonGame(tiedPosition.context);
  EXPECT_TRUE(tiedPosition.context.orders.empty());
}

TEST(Endgame, FillsSealedRegionAndIslandBeforeDisconnection) {
  const State state = parseBoard(R"(8 8 8a 8 4  8 8 . 8b
                               8 8 8  . 4A . 8 . .)");
  EXPECT_EQ(playAgainstIdleOpponent(state).countTiles(kMe), 10);
}

TEST(Endgame, FillsAllReachableTilesAfterRandomPlay) {
  int sealedCount = 0;
  forEachRandomTurn(12, [&](State state, const Orders& /*seat0*/, const Orders& /*seat1*/) {
    if (state.turn != 20) return;
    // Reduce the opponent to one isolated tile.
    for (Cell cell : state.getStackTiles(kOpponent)) state.robots[cell] = 0;
    state.occupied -= state.owned[kOpponent];
    state.owned[kOpponent] &= state.recyclers;
    if (state.width > kMaxWidth - 2) return;
    state.width += 2;
    state.setTile(toCell(state.width - 1, 0), 8, kOpponent);
    const Territory territory(state);
    ++sealedCount;
    EXPECT_EQ(playAgainstIdleOpponent(state).countTiles(kMe),
              (territory.reachable[kMe] & territory.permanentTiles).countCells())
        << formatMap(state);
  });
  EXPECT_GT(sealedCount, 5);
}

TEST(Endgame, FillsDuringStalemateBeforeTurnLimits) {
  const State stalemate = parseBoard("8 8 8 8a 8a 8a9 8b9 8b 8b 8b", 10, 0);
  const auto spawnsForFill = [&](int turn, int noProgressTurnsLeft) {
    State state = stalemate;
    state.turn = turn;
    state.noProgressTurnsLeft = noProgressTurnsLeft;
    return sumOrderAmounts(planTestOrders(state, createNoRecyclerParameters()), Action::kSpawn,
                           toCell(3, 0)) > 0;
  };
  EXPECT_FALSE(spawnsForFill(50, kMaxNoProgressTurns));
  EXPECT_TRUE(spawnsForFill(50, 3));
  EXPECT_TRUE(spawnsForFill(kMaxTurns - 5, kMaxNoProgressTurns));
}

TEST(Endgame, ResetsNoProgressCounterWhenLosing) {
  State state = parseBoard("9a 9a 9a1 9b1 9b 9b 9b", 20, 0);
  EXPECT_EQ(sumOrderAmounts(planTestOrders(state), Action::kBuild), 0);
  state.noProgressTurnsLeft = 1;
  EXPECT_EQ(sumOrderAmounts(planTestOrders(state), Action::kBuild), 1);
}

TEST(Planner, MovesAllRobotsOnLargestMap) {
  State state = createRectangleMap(kMaxHeight, kMaxWidth, 4000);
  for (Cell cell : state.occupied) state.robots[cell] = 45;
  EXPECT_EQ(sumOrderAmounts(planTestOrders(state), Action::kMove), 45 * kMaxHeight);
}

}  // namespace
}  // namespace turf
