#include <algorithm>

#include "arena/agents/planner/matter_budget.hpp"
#include "arena/agents/planner/retreat.hpp"
#include "test/arena/agents/planner/baseline_planning.hpp"

namespace turf {
namespace {

// An outnumbered line of width 3, with a gap of width 1 directly behind it.
constexpr const char* kWideLine = R"(8a 8a 8a .  8a1 8b4 8b
                                     8a 8a 8a 8a 8a1 8b4 8b
                                     8a 8a 8a .  8a1 8b4 8b)";
const Bitboard& getGapTiles() {
  static const Bitboard kGap = createTileSet({{3, 1}});
  return kGap;
}

BaselineParameters createRetreatParameters() {
  BaselineParameters parameters;
  parameters.enableRetreat = true;
  parameters.retreatMinGain = 0;
  parameters.retreatAbandonedWeight = 0.5;
  parameters.enableSealing = parameters.enableBlocking = parameters.enableIncome = false;
  parameters.maxEndgameSiteCount = 0;
  return parameters;
}

Bitboard selectChokeTiles(const State& state, const BaselineParameters& parameters) {
  BaselineFixture fixture(state, parameters);
  updateRetreatState(fixture.context);
  return fixture.context.retreatState.chokeTiles;
}

TEST(Retreat, ThreatLevelDependsOnDistanceAndRobotRatio) {
  const auto computeStackThreat = [](const char* rows, int x) {
    return computeThreatLevel(BaselineFixture(parseBoard(rows)).context, toCell(x, 0));
  };
  EXPECT_EQ(computeStackThreat("8a2 8 8 8 8b9", 4), 0);
  EXPECT_EQ(computeStackThreat("8a2 8 8 8b9", 3), 3);
  EXPECT_EQ(computeStackThreat("8a2 8b2", 1), 1);
  EXPECT_EQ(computeStackThreat("8a2 8b3", 1), 2);
  EXPECT_EQ(computeStackThreat("8a2 8b5", 1), 2);
  EXPECT_EQ(computeStackThreat("8a2 8b6", 1), 3);
}

TEST(Retreat, RequiresThreatAboveThreshold) {
  const State state = parseBoard(kWideLine);
  int threat = 0;
  for (Cell stack : state.getStackTiles(kOpponent))
    threat += computeThreatLevel(BaselineFixture(state).context, stack);
  for (const int threshold : {threat - 1, threat, threat + 1}) {
    BaselineParameters parameters = createRetreatParameters();
    parameters.retreatThreatThreshold = threshold;
    EXPECT_EQ(selectChokeTiles(state, parameters), threshold < threat ? getGapTiles() : Bitboard());
  }
}

TEST(Retreat, RejectsChokePointAboveAttackTileLimit) {
  const State state = parseBoard(R"(8a 8a .  8a1 8b5 8b
                               8a 8a 8a 8a1 8b5 8b
                               8a 8a 8a 8a1 8b5 8b
                               8a 8a .  8a1 8b5 8b)");
  for (const int maxAttackTileCount : {1, 2, 3}) {
    BaselineParameters parameters = createRetreatParameters();
    parameters.retreatMaxAttackTiles = maxAttackTileCount;
    EXPECT_EQ(selectChokeTiles(state, parameters),
              maxAttackTileCount >= 2 ? createTileSet({{2, 1}, {2, 2}}) : Bitboard());
  }
}

TEST(Retreat, RanksByBlockersThenAttackersThenDistance) {
  const auto createLine = [](int blockerCount, int attackTileCount, int distance) {
    return DefenseLine{{}, {}, blockerCount, attackTileCount, distance};
  };
  EXPECT_TRUE(createLine(0, 4, 4).isBetterThan(createLine(1, 1, 1)));
  EXPECT_TRUE(createLine(0, 1, 4).isBetterThan(createLine(0, 2, 1)));
  EXPECT_TRUE(createLine(0, 2, 0).isBetterThan(createLine(0, 2, 1)));
}

TEST(Retreat, KeepsNarrowCurrentLine) {
  BaselineParameters parameters = createRetreatParameters();
  parameters.retreatThreatThreshold = 0;
  EXPECT_FALSE(selectChokeTiles(parseBoard("8a 8a 8a 8a1 8b9 8b"), parameters).hasAny());
}

// Returns the planner's chokeTiles after each turn, against an opponent that gives no orders.
std::vector<Bitboard> recordChokeTiles(State& state, const BaselineParameters& parameters, int turnCount) {
  PlannerAgent planner(parameters);
  std::vector<Bitboard> chokeHistory;
  for (int turn = 0; turn <= turnCount; ++turn) {
    state.matter = {0, 0};
    const Orders orders = selectAgentOrders(planner, state);
    if (turn > 0) chokeHistory.push_back(planner.getLastVariant().retreatState.chokeTiles);
    resolveAndApplyOrders(state, orders, {});
  }
  return chokeHistory;
}

TEST(Retreat, RetreatsWithoutOscillating) {
  State state = parseBoard(kWideLine);
  const BaselineParameters parameters = createRetreatParameters();
  for (const Bitboard& chokeTiles : recordChokeTiles(state, parameters, 2 * parameters.retreatTurnCount))
    EXPECT_EQ(chokeTiles, getGapTiles());
  EXPECT_EQ(state.getRobotCount(kMe, toCell(3, 1)), 3);
}

TEST(Retreat, RejectsGainBelowMinimum) {
  BaselineParameters parameters = createRetreatParameters();
  parameters.retreatMinGain = 15;
  parameters.enableAttack = false;
  State state = parseBoard(kWideLine);
  for (const Bitboard& chokeTiles : recordChokeTiles(state, parameters, 6)) EXPECT_FALSE(chokeTiles.hasAny());
}

TEST(Retreat, EndsAtReviewTurnWithMaterialLead) {
  const auto isRetreatingOnTurn = [](int turn) {
    State state = parseBoard("8a 8a9 8a 8b1", 0, 0);
    state.turn = turn;
    BaselineFixture fixture(state, createRetreatParameters());
    fixture.context.retreatState = {createTileSet({{1, 0}}), createTileSet({{2, 0}}), 10};
    updateRetreatState(fixture.context);
    return fixture.context.retreatState.chokeTiles.hasAny();
  };
  EXPECT_TRUE(isRetreatingOnTurn(9));
  EXPECT_FALSE(isRetreatingOnTurn(10));
  EXPECT_FALSE(isRetreatingOnTurn(11));
}

TEST(SpendingPolicy, KeepsTheReserve) {
  BaselineParameters parameters;
  parameters.matterReserve = 30;
  EXPECT_EQ(computePurchaseLimit(parameters, 0, 10), 0);
  EXPECT_EQ(computePurchaseLimit(parameters, 39, 10), 0);
  EXPECT_EQ(computePurchaseLimit(parameters, 40, 10), 1);
  EXPECT_EQ(computePurchaseLimit(parameters, 41, 10), 1);
}

TEST(SpendingPolicy, AllowsMorePurchasesAsIncomeAndSavingsGrow) {
  BaselineParameters parameters;
  parameters.incomePerPurchase = 20;
  parameters.savingsPerPurchase = 100;
  EXPECT_EQ(computePurchaseLimit(parameters, 90, 19), 1);
  EXPECT_EQ(computePurchaseLimit(parameters, 90, 20), 2);
  EXPECT_EQ(computePurchaseLimit(parameters, 90, 21), 2);
  EXPECT_EQ(computePurchaseLimit(parameters, 99, 10), 1);
  EXPECT_EQ(computePurchaseLimit(parameters, 100, 10), 2);
  EXPECT_EQ(computePurchaseLimit(parameters, 101, 10), 2);
}

TEST(SpendingPolicy, PurchaseLimitIsMonotonicInMatter) {
  BaselineParameters parameters;
  parameters.matterReserve = 30;
  parameters.incomePerPurchase = 20;
  parameters.savingsPerPurchase = 100;
  for (int matter = 40; matter < 3000; ++matter) {
    ASSERT_GE(computePurchaseLimit(parameters, matter, 10),
              std::max(1, computePurchaseLimit(parameters, matter - 1, 10)));
  }
}

TEST(SpendingPolicy, SpendsOnlyOnDefenseBelowSavingsThreshold) {
  BaselineParameters parameters = createRetreatParameters();
  parameters.enableRetreat = false;
  parameters.savingsThreshold = 60;
  const auto countSpawns = [&](const char* rows, int matter) {
    return sumOrderAmounts(planBaselineTestOrders(parseBoard(rows, matter), parameters), Action::kSpawn);
  };
  EXPECT_EQ(countSpawns("8a1 8 8 8 8b1", 59), 0);
  EXPECT_EQ(countSpawns("8a1 8 8 8 8b1", 60), 6);
  EXPECT_EQ(countSpawns("8a1 8 8 8 8b1", 61), 6);
  EXPECT_EQ(countSpawns("8a 8a 8a1 8b3", 59), 2);
}

TEST(SpendingPolicy, DropsLowestPriorityRequestsOverBudget) {
  BaselineParameters parameters;
  parameters.enableIncome = false;
  parameters.expansionPriority = 0.1F;
  const auto selectWithMatter = [&](int matter) {
    return selectPurchases(BaselineFixture(parseBoard("8a 8a 8a1 8b3 8b", matter), parameters).context);
  };
  const auto countByKind = [](const std::vector<PurchaseRequest>& purchaseRequests, PurchaseKind kind) {
    return std::count_if(
        purchaseRequests.begin(), purchaseRequests.end(),
        [kind](const PurchaseRequest& purchaseRequest) { return purchaseRequest.kind == kind; });
  };
  EXPECT_EQ(selectWithMatter(19).size(), 1);
  EXPECT_EQ(countByKind(selectWithMatter(20), PurchaseKind::kDefenseSpawn), 2);
  EXPECT_EQ(countByKind(selectWithMatter(29), PurchaseKind::kExpansion), 0);
  EXPECT_EQ(countByKind(selectWithMatter(30), PurchaseKind::kExpansion), 1);
  parameters.expansionPriority = 100;
  EXPECT_EQ(countByKind(selectWithMatter(20), PurchaseKind::kExpansion), 2);
}

TEST(SpendingPolicy, CountsRobotsByRegion) {
  const State state = parseBoard("8a3 8 8b1\n. . .\n8a1 8 8b5");
  const BaselineFixture fixture(state);
  const std::vector<Region> regions =
      findRegions(state, fixture.context.frontLine, fixture.context.activeArea);
  ASSERT_EQ(regions.size(), 2);
  EXPECT_EQ(regions[0].robotCounts, (std::array{3, 1}));
  EXPECT_EQ(regions[1].robotCounts, (std::array{1, 5}));
}

TEST(NoRush, ForbidsAttacksBeforeConfiguredTurn) {
  BaselineParameters parameters;
  parameters.noAttackTurnCount = 10;
  for (const int turn : {9, 10, 11}) {
    State state = parseBoard("8a 8a5 8b1 8b 8b 8b", 0, 0);
    state.turn = turn;
    EXPECT_EQ(sumOrderAmounts(planBaselineTestOrders(state, parameters), Action::kMove, toCell(2, 0)) > 0,
              turn >= 10);
  }
}

}  // namespace
}  // namespace turf
