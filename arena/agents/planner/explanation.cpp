#include "arena/agents/planner/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "arena/agents/planner/baseline_stages.hpp"
#include "arena/agents/planner/endgame.hpp"
#include "arena/agents/planner/fallback_moves.hpp"
#include "bot/planner/movement.hpp"
#include "bot/planner/recyclers.hpp"
#include "bot/planner/seal.hpp"

namespace turf {
namespace {

// Returns the final orders that a stage added, and its changes to the OrderBuilder.
Orders diffOrders(const BaselineContext& before, const BaselineContext& after) {
  Orders changes;
  for (int index = before.orders.size(); index < after.orders.size(); ++index)
    changes.push(after.orders[index]);
  for (Cell cell : after.state.owned[kMe]) {
    const int spawnDelta = after.orderBuilder.spawnCounts[cell] - before.orderBuilder.spawnCounts[cell];
    if (spawnDelta != 0) changes.addSpawn(cell, spawnDelta);
    for (int direction = 0; direction < kMoveOptionCount; ++direction) {
      const int moveDelta =
          after.orderBuilder.moveCounts[cell][direction] - before.orderBuilder.moveCounts[cell][direction];
      if (moveDelta != 0) changes.addMove(cell, cell + kMoveOffsets[direction], moveDelta);
    }
  }
  return changes;
}

std::string describeCoverageRequest(const BaselineContext& before, Cell cell) {
  const CoverageRequests requests = listCoverageRequests(before);
  const CoverageRequest* request = std::ranges::find(requests, cell, &CoverageRequest::cell);
  const std::string valueText = fmt::format(", value {:.1f}", request->value);
  if (before.state.owned[kOpponent].contains(cell)) return "attacks an opponent tile" + valueText;
  if (!before.state.owned[kMe].contains(cell)) return "races the opponent for the tile" + valueText;
  return "defends the tile against " + std::to_string(request->robotCount) + valueText;
}

std::string describeMoveAssignment(const BaselineContext& before, const BaselineContext& after,
                                   const Order& order) {
  std::string targets;
  for (size_t index = before.moveAssignments.size(); index < after.moveAssignments.size(); ++index) {
    const MoveAssignment& moveAssignment = after.moveAssignments[index];
    if (moveAssignment.to != order.to ||
        moveAssignment.from != (order.action == Action::kMove ? order.from : kNoCell))
      continue;
    const std::string name = formatCellCoordinates(moveAssignment.target);
    if (targets.find(name) == std::string::npos) targets += (targets.empty() ? "" : " and ") + name;
  }
  return "makes for " + targets;
}

std::string describeOrderReason(const BaselineStage& stage, const BaselineContext& before,
                                const BaselineContext& after, const Order& order) {
  if (order.amount < 0)
    return stage.callsFunction(reassignReleasedRobots) ? "a spawn holds the tile instead"
                                                       : "a recycler occupies the tile";
  if (stage.callsFunction(sealWonGame) || stage.callsFunction(solveWallEndgame)) {
    return "part of a wall that wins by at least " + std::to_string(computeWorstCaseMargin(after, {}));
  }
  if (order.action == Action::kBuild) {
    const std::string valueText =
        fmt::format("valued at {:.1f} tiles", RecyclerEvaluator(before).evaluateSite(order.to));
    return stage.callsFunction(planDefense) ? describeCoverageRequest(before, order.to) + "; " + valueText
                                            : "built for income, " + valueText;
  }
  if (stage.callsFunction(planDefense)) return describeCoverageRequest(before, order.to);
  if (stage.callsFunction(planMovesAndSpawns) || stage.callsFunction(reassignReleasedRobots))
    return describeMoveAssignment(before, after, order);
  if (!before.passability.getPassableNextTurn().contains(order.from))
    return "leaves a tile that turns to grass";
  return "fills tiles that the opponent cannot reach";
}

std::string formatCellList(const Bitboard& tiles) {
  std::string names;
  for (Cell cell : tiles) names += " " + formatCellCoordinates(cell);
  return names;
}

std::string describeStageEffect(const BaselineContext& before, const BaselineContext& after, bool hasOrders) {
  if (after.retreatState.chokeTiles != before.retreatState.chokeTiles) {
    return after.retreatState.chokeTiles.hasAny()
               ? "retreats to" + formatCellList(after.retreatState.chokeTiles)
               : "returns to the boundary";
  }
  if (after.reservedSites != before.reservedSites)
    return "reserves for a recycler" + formatCellList(after.reservedSites);
  const int releasedPurchaseCount =
      after.orderBuilder.countAffordablePurchases() - before.orderBuilder.countAffordablePurchases();
  if (hasOrders || releasedPurchaseCount == 0) return "";
  return (releasedPurchaseCount > 0 ? "releases " : "reserves ") +
         std::to_string(kPurchaseCost * std::abs(releasedPurchaseCount)) + " matter";
}

StageReport createFallbackMoveReport(const BaselineContext& context, const State& view) {
  Orders orders = context.orders;
  context.orderBuilder.appendOrders(context.state, orders);
  const int plannedOrderCount = orders.size();
  if (context.baselineParameters.useFallbackMoves) addFallbackMoves(view, orders);
  StageReport report = {"backups", "", {}};
  for (int index = plannedOrderCount; index < orders.size(); ++index) {
    report.decisions.push_back({orders[index], "in case a recycler blocks the first move"});
  }
  return report;
}

}  // namespace

PlannerAnalysis::PlannerAnalysis(const State& view, const BaselineParameters& parameters)
    : territory(view),
      frontLine(view, territory),
      opponentStacks(view, territory, PassabilityMap(view, territory)) {
  Random unusedRandom(0);
  const BaselineContext context(view, parameters, unusedRandom);
  materialLead = context.materialLead;
  regions = findRegions(view, frontLine, context.activeArea);
  if (regions.empty()) return;

  for (const CoverageRequest& request : listCoverageRequests(context)) {
    if (request.value > parameters.minRequestValue) requests.push_back(request);
  }
  for (const Target& target : listTargets(context)) targets.push_back(target);
  const RecyclerEvaluator recyclerEvaluator(context);
  for (Cell cell : view.getBuildableTiles(kMe))
    siteValues.push_back({cell, recyclerEvaluator.evaluateSite(cell)});
  std::ranges::stable_sort(requests, std::greater(), &CoverageRequest::value);
  std::ranges::stable_sort(targets, std::less(), &Target::cost);
  std::ranges::stable_sort(siteValues, std::greater(), &SiteValue::value);
}

std::vector<StageReport> explainOrders(const State& view, PlannerVariant variant) {
  BaselineContext context = variant.createContext(view);
  std::vector<StageReport> reports;
  for (const BaselineStage& stage : getBaselineStages()) {
    const BaselineContext before = context;
    stage.runStage(context);
    StageReport& report = reports.emplace_back();
    report.stageName = stage.name;
    for (const Order& order : diffOrders(before, context)) {
      report.decisions.push_back({order, describeOrderReason(stage, before, context, order)});
    }
    report.note = describeStageEffect(before, context, !report.decisions.empty());
  }
  reports.push_back(createFallbackMoveReport(context, view));
  return reports;
}

std::string formatCellCoordinates(Cell cell) {
  return fmt::format("({}, {})", getColumn(cell), getRow(cell));
}

}  // namespace turf
