#include "bot/planner/defense.hpp"

#include <algorithm>

#include "bot/planner/recyclers.hpp"

namespace turf {
namespace {

CoverageRequest createHoldRequest(const PlanningContext& context, Cell cell) {
  const PlannerParameters& parameters = context.parameters;
  const Bitboard attackers = Bitboard::fromCell(cell).getAdjacent() & context.state.getStackTiles(kOpponent);
  const int alternativeCount =
      (attackers.getAdjacent() & (context.passability.getPassableNextTurn() - context.state.owned[kOpponent]))
          .countCells();
  const int pinnedCount =
      (attackers & (context.state.getStackTiles(kMe) - Bitboard::fromCell(cell)).getAdjacent()).countCells();
  constexpr int kMaxAttackerCount = 5;  // more attackers do not increase the value
  const int attackerCount = context.frontLine.reachableRobotCount[kOpponent][cell];

  const float value =
      (1 + parameters.holdPerAttacker * static_cast<float>(std::min(attackerCount, kMaxAttackerCount) - 1)) *
      (parameters.holdBase + context.computeTilesAtRisk(kMe, cell) +
       parameters.holdTempo * context.computeTempoValue(cell)) *
      (context.state.occupied.contains(cell) ? 1 : parameters.holdEmpty) /
      (1 + parameters.holdAlternative * static_cast<float>(alternativeCount - 1) +
       (pinnedCount > 0 ? parameters.holdPinned : 0));
  return {cell, attackerCount, value, parameters.holdDecay};
}

CoverageRequest createPushRequest(const PlanningContext& context, Cell cell) {
  const PlannerParameters& parameters = context.parameters;
  const int opponentRobotCount = context.frontLine.reachableRobotCount[kOpponent][cell];
  const float tempoValue = parameters.pushTempo * context.computeTempoValue(cell);
  if (context.state.owned[kOpponent].contains(cell)) {
    const float captureValue = context.computeTilesAtRisk(kOpponent, cell) + tempoValue;
    const int maxDefenderCount = opponentRobotCount + context.state.matter[kOpponent] / kPurchaseCost;
    const bool isEmpty = !context.state.occupied.contains(cell);
    if (!isEmpty && context.frontLine.reachableRobotCount[kMe][cell] > maxDefenderCount) {
      return {cell, maxDefenderCount + 1, parameters.pushOverrun * captureValue, 1};
    }
    if (isEmpty)
      return {cell, 1,
              parameters.pushEmpty * captureValue -
                  parameters.pushSite * context.computeSiteQuality(kOpponent, cell),
              1};
    const int requiredRobotCount = context.state.robots[cell] + 1;
    return {cell, requiredRobotCount,
            context.frontLine.reachableRobotCount[kMe][cell] >= requiredRobotCount
                ? parameters.pushStack * captureValue
                : 0,
            1};
  }

  const float weight = opponentRobotCount > 0                                 ? parameters.pushContested
                       : context.territory.arrivalTurns[kOpponent][cell] == 2 ? parameters.pushRace
                                                                              : 0;
  return {
      cell, std::max(opponentRobotCount, 1),
      weight * (parameters.pushTied * PlanningContext::countNeighborsIn(cell, context.territory.contested) +
                context.computeTilesAtRisk(kMe, cell) +
                parameters.pushForward * context.computeTilesAtRisk(kOpponent, cell) + tempoValue),
      parameters.pushDecay};
}

// NOLINTNEXTLINE(misc-no-recursion): the DFS visits each tile at most once
bool searchAugmentingPath(PlanningContext& context, Cell cell, bool allowSpawn, Bitboard& visited) {
  OrderBuilder& orderBuilder = context.orderBuilder;
  visited.set(cell);
  // Prefer the idle robot farthest from the opponent, which has the fewest alternative uses.
  int bestDirection = -1;
  const auto getOpponentDistance = [&](int direction) {
    return context.territory.arrivalTurns[kOpponent][cell - kMoveOffsets[direction]];
  };
  for (int direction = 0; direction < kMoveOptionCount; ++direction) {
    const Cell from = cell - kMoveOffsets[direction];
    if (orderBuilder.idleCounts[from] > 0 &&
        (bestDirection < 0 || getOpponentDistance(direction) > getOpponentDistance(bestDirection)) &&
        context.findDestinations(from).contains(cell))
      bestDirection = direction;
  }
  if (bestDirection >= 0) {
    orderBuilder.addMove(cell - kMoveOffsets[bestDirection], bestDirection, 1);
    return true;
  }
  if (allowSpawn && context.state.owned[kMe].contains(cell)) {
    orderBuilder.addSpawn(cell, 1);
    return true;
  }
  for (int direction = 0; direction < kMoveOptionCount && context.parameters.useAugmentingPaths;
       ++direction) {
    const Cell from = cell - kMoveOffsets[direction];
    if (context.state.getRobotCount(kMe, from) == 0 || !context.findDestinations(from).contains(cell))
      continue;
    for (int previousDirection = 0; previousDirection < kMoveOptionCount; ++previousDirection) {
      const Cell vacatedCell = from + kMoveOffsets[previousDirection];
      if (orderBuilder.moveCounts[from][previousDirection] == 0 || visited.contains(vacatedCell) ||
          !searchAugmentingPath(context, vacatedCell, allowSpawn, visited))
        continue;
      orderBuilder.addMove(from, previousDirection, -1);
      orderBuilder.addMove(from, direction, 1);
      return true;
    }
  }
  return false;
}

// Builds a recycler on `cell` if its value plus `bias`, in tiles, exceeds blockMaterialLead * materialLead.
// Returns whether it was built.
bool tryBuildBlocker(PlanningContext& context, Cell cell, float bias) {
  const bool shouldBuild = context.parameters.enableBlocking && context.canBuild(cell) &&
                           RecyclerEvaluator(context).evaluateSite(cell) + bias >
                               context.parameters.blockMaterialLead * context.materialLead;
  if (shouldBuild) context.buildRecycler(cell);
  return shouldBuild;
}

// Assigns one robot to `request`, or blocks its tile. Returns true if a robot was assigned.
bool serveRequestOnce(PlanningContext& context, const CoverageRequest& request) {
  const PlannerParameters& parameters = context.parameters;
  const Cell cell = request.cell;
  if (!context.passability.getPassableNextTurn().contains(cell)) return false;
  const float baseBias =
      parameters.blockRequestValue * request.value + parameters.blockTileLead * context.normalizedTileLead;
  if (context.orderBuilder.arrivalCounts[cell] == 0 &&
      tryBuildBlocker(context, cell, baseBias + parameters.blockEarlyBias))
    return false;
  if (assignRobotByAugmentingPath(context, cell, false)) return true;
  if (context.orderBuilder.countAffordablePurchases() == 0 || request.value < parameters.minSpawnValue)
    return false;
  const float bias = baseBias + parameters.blockBias +
                     parameters.blockPerRobot * static_cast<float>(request.robotCount - 1) +
                     (request.robotCount > context.orderBuilder.countAffordablePurchases()
                          ? parameters.blockUndefendable * request.value
                          : 0);
  return !tryBuildBlocker(context, cell, bias) && assignRobotByAugmentingPath(context, cell, true);
}

}  // namespace

CoverageRequests listCoverageRequests(const PlanningContext& context) {
  CoverageRequests requests;
  const Bitboard passableNextTurn = context.passability.getPassableNextTurn() - context.abandonedTiles;
  if (context.parameters.enableDefense) {
    for (Cell cell : context.frontLine.threatened& passableNextTurn)
      requests.push(createHoldRequest(context, cell));
  }
  if (context.parameters.enablePushes) {
    for (Cell cell : (context.state.getStackTiles(kMe).getAdjacent() & passableNextTurn &
                      context.territory.reachable[kOpponent]) -
                         context.state.owned[kMe]) {
      requests.push(createPushRequest(context, cell));
    }
  }
  return requests;
}

bool assignRobotByAugmentingPath(PlanningContext& context, Cell cell, bool allowSpawn) {
  Bitboard visited;
  return searchAugmentingPath(context, cell,
                              allowSpawn && context.orderBuilder.countAffordablePurchases() > 0, visited);
}

void reserveRecyclerSites(PlanningContext& context) {
  const State& state = context.state;
  const Bitboard& passableNextTurn = context.passability.getPassableNextTurn();
  if (context.parameters.reserveSiteThreshold == 0 || !context.parameters.enableBlocking) return;
  for (Cell cell : (state.owned[kMe] & passableNextTurn &
                    (state.getStackTiles(kOpponent).getAdjacent() & passableNextTurn).getAdjacent()) -
                       context.frontLine.threatened) {
    // Before the attack arrives, kMe has two turns to spawn and the opponent has one.
    int attackerSurplus =
        state.matter[kOpponent] / kPurchaseCost - context.orderBuilder.countAffordablePurchases() - 1;
    for (Cell stack : context.findTilesWithin(2, cell))
      attackerSurplus += state.getRobotCount(kOpponent, stack) - state.getRobotCount(kMe, stack);
    if (attackerSurplus >= context.parameters.reserveSiteThreshold) context.reservedSites.set(cell);
  }
}

void planDefense(PlanningContext& context) { satisfyRequests(context, listCoverageRequests(context)); }

void satisfyRequests(PlanningContext& context, CoverageRequests requests) {
  while (!requests.empty()) {
    CoverageRequest& request = *std::max_element(
        requests.begin(), requests.end(), [](const CoverageRequest& first, const CoverageRequest& second) {
          return first.value < second.value;
        });
    if (request.value <= context.parameters.minRequestValue) return;
    const bool needsMoreRobots = serveRequestOnce(context, request) && --request.robotCount > 0;
    request.value *= request.decay;
    if (!needsMoreRobots) request = requests.pop();
  }
}

}  // namespace turf
