#include "bot/planner/recyclers.hpp"

#include <algorithm>

#include "bot/analysis/economy.hpp"
#include "bot/planner/fill.hpp"

namespace turf {
namespace {

float computeIncomeThreshold(const PlanningContext& context) {
  const PlannerParameters& parameters = context.parameters;
  const State& state = context.state;
  // Any recycler resets the no-progress counter, so accept any site if the game would otherwise end in a
  // loss.
  constexpr float kAcceptAnyThreshold = -1000;
  if (parameters.handleTurnLimits && state.noProgressTurnsLeft == 1 && !state.recyclers.hasAny() &&
      state.countTiles(kMe) < state.countTiles(kOpponent))
    return kAcceptAnyThreshold;
  const int recyclerLead =
      2 * (state.recyclers & state.owned[kMe]).countCells() - state.recyclers.countCells();

  constexpr int kReferenceTurn = 8;
  constexpr int kTurnCap = 30;
  // A tile that a robot leaves becomes buildable next turn, so a good site there raises the threshold.
  constexpr float kMinSiteQuality = -2;
  float nextQuality = 0;
  for (Cell cell : state.getStackTiles(kMe))
    nextQuality = std::max(nextQuality, context.computeSiteQuality(kMe, cell) - kMinSiteQuality);
  return parameters.incomeThreshold + parameters.incomeWait * nextQuality +
         parameters.incomeTurn * static_cast<float>(std::min(state.turn, kTurnCap) - kReferenceTurn) +
         parameters.incomeTileLead * context.normalizedTileLead +
         parameters.incomeOpening * static_cast<float>(context.frontLine.turnsUntilContact - 1) +
         parameters.incomeRecyclerLead * static_cast<float>(recyclerLead) +
         (state.matter[kMe] < 2 * kPurchaseCost ? parameters.incomeLastPurchase : 0) +
         (state.turn < 2 ? parameters.incomeFirstTurns : 0);
}

}  // namespace

RecyclerEvaluator::RecyclerEvaluator(const PlanningContext& context)
    : context_(context),
      currentPartition_(context.state, context.passability),
      leadValue_(context.computeLeadValue(0, currentPartition_.boundarySize)),
      tileValue_(computeTileValue(currentPartition_, context.passability)) {}

float RecyclerEvaluator::computeMatterValue(Cell site, int yieldMatter, float boundarySize) const {
  const PlannerParameters& parameters = context_.parameters;
  constexpr int kReferenceScrap = 8;
  const float netMaterial =
      static_cast<float>(yieldMatter) / kPurchaseCost *
          (1 - parameters.harvestDelay * static_cast<float>(context_.state.scrap[site] - kReferenceScrap)) -
      parameters.incomeCost;
  return context_.computeLeadValue(netMaterial, boundarySize) - leadValue_ +
         parameters.baseMatterValue * netMaterial;
}

float RecyclerEvaluator::computeTileValue(const VoronoiPartition& partition,
                                          const PassabilityMap& passability) const {
  const Bitboard islands = findIslands(context_.state, passability, passability.getPermanentTiles()) &
                           partition.assignedTiles[kMe];

  const int ownedTileLead = (passability.getPermanentTiles() & context_.state.owned[kMe]).countCells() -
                            (passability.getPermanentTiles() & context_.state.owned[kOpponent]).countCells();
  return static_cast<float>(partition.assignedTiles[kMe].countCells()) +
         context_.parameters.ownedLoss * static_cast<float>(ownedTileLead) -
         context_.parameters.islandLoss * static_cast<float>(islands.countCells()) -
         context_.parameters.opponentLoss *
             static_cast<float>(partition.assignedTiles[kOpponent].countCells());
}

float RecyclerEvaluator::estimateSiteValue(Cell site) const {
  const RecyclerYield recyclerYield = computeRecyclerYield(context_.state, context_.territory, kMe, site);
  return computeMatterValue(site, recyclerYield.matter, currentPartition_.boundarySize) -
         static_cast<float>(
             (recyclerYield.destroyedTiles & currentPartition_.assignedTiles[kMe]).countCells()) +
         context_.parameters.opponentLoss *
             static_cast<float>(
                 (recyclerYield.destroyedTiles & currentPartition_.assignedTiles[kOpponent]).countCells());
}

float RecyclerEvaluator::evaluateSite(Cell site) const {
  const PlannerParameters& parameters = context_.parameters;
  PassabilityMap passability = context_.passability;
  passability.addRecycler(context_.state, site);
  const VoronoiPartition newPartition(context_.state, passability);
  const float boundaryReduction = currentPartition_.boundarySize - newPartition.boundarySize;
  const float boundarySize =
      std::max(0.F, currentPartition_.boundarySize - parameters.boundaryChangeWeight * boundaryReduction);
  // A shorter boundary reduces the variance of the outcome, which benefits the leading seat.
  const float narrowingBonus = parameters.narrowingWeight *
                               (static_cast<float>(newPartition.computeMargin()) + leadValue_) *
                               boundaryReduction / (currentPartition_.boundarySize + 1);
  const float adjacencyBonus =
      parameters.siteRobots * PlanningContext::countNeighborsIn(site, context_.state.getStackTiles(kMe)) +
      parameters.siteOpponentTiles *
          PlanningContext::countNeighborsIn(site, context_.state.getSpawnableTiles(kOpponent));
  return computeMatterValue(site, computeRecyclerYield(context_.state, context_.territory, kMe, site).matter,
                            boundarySize) +
         computeTileValue(newPartition, passability) - tileValue_ + narrowingBonus + adjacencyBonus;
}

IncomeSite findBestIncomeSite(const PlanningContext& context) {
  const PlannerParameters& parameters = context.parameters;
  IncomeSite best;
  if (!parameters.enableIncome || context.orderBuilder.countAffordablePurchases() == 0 ||
      !context.frontLine.boundary.hasAny())
    return best;
  const RecyclerEvaluator recyclerEvaluator(context);
  const float threshold = computeIncomeThreshold(context);
  // Prune by estimateSiteValue: away from the boundary, evaluateSite rarely exceeds it.
  const Bitboard nearBoundary = context.frontLine.boundary.dilate();
  for (Cell site : context.state.getBuildableTiles(kMe)) {
    constexpr int kMaxOpponentDistance = 8;
    const float bonus =
        parameters.siteForward * static_cast<float>(std::min<int>(
                                     context.territory.arrivalTurns[kOpponent][site], kMaxOpponentDistance)) -
        threshold;
    if (context.orderBuilder.arrivalCounts[site] > 0 ||
        (!nearBoundary.contains(site) && recyclerEvaluator.estimateSiteValue(site) + bonus <= best.surplus))
      continue;
    const float surplus = recyclerEvaluator.evaluateSite(site) + bonus;
    if (surplus > best.surplus && context.canBuild(site)) best = {site, surplus};
  }
  return best;
}

void buildIncomeRecyclers(PlanningContext& context) {
  for (Cell site = findBestIncomeSite(context).cell; site != kNoCell; site = findBestIncomeSite(context).cell)
    context.buildRecycler(site);
}

}  // namespace turf
