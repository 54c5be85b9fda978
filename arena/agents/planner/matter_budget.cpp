#include "arena/agents/planner/matter_budget.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "arena/agents/analysis/regions.hpp"
#include "bot/planner/defense.hpp"
#include "bot/planner/recyclers.hpp"

namespace turf {
namespace {

bool isSaving(const BaselineContext& context) {
  return context.activeArea.hasAny() &&
         context.state.matter[kMe] < context.baselineParameters.savingsThreshold;
}

// Adds purchase requests for the coverage requests that existing robots cannot satisfy.
void addDefensePurchaseRequests(const BaselineContext& context, const std::vector<Region>& regions,
                                std::vector<PurchaseRequest>& purchaseRequests) {
  const BaselineParameters& parameters = context.baselineParameters;
  BaselineContext zeroBudgetContext = context;
  zeroBudgetContext.orderBuilder.matter = 0;
  planDefense(zeroBudgetContext);
  for (const Region& region : regions) {
    const float robotDeficitRatio =
        static_cast<float>(region.robotCounts[kOpponent] - region.robotCounts[kMe]) /
        static_cast<float>(1 + region.robotCounts[kOpponent] + region.robotCounts[kMe]);
    const float urgency = 1 + parameters.robotDeficitPriority * robotDeficitRatio;
    for (const CoverageRequest& request : listCoverageRequests(context)) {
      const int missingRobotCount =
          std::min(request.robotCount - zeroBudgetContext.orderBuilder.arrivalCounts[request.cell],
                   context.orderBuilder.countAffordablePurchases());
      if (!region.tiles.contains(request.cell) || missingRobotCount <= 0 ||
          request.value < parameters.minSpawnValue)
        continue;
      if (context.canBuild(request.cell)) {
        purchaseRequests.push_back(
            {PurchaseKind::kBlock, request.cell, parameters.blockPriority * urgency * request.value});
      } else {
        purchaseRequests.insert(purchaseRequests.end(), missingRobotCount,
                                {PurchaseKind::kDefenseSpawn, request.cell, urgency * request.value});
      }
    }
  }
}

void addExpansionPurchaseRequests(const BaselineContext& context, const Region& region,
                                  std::vector<PurchaseRequest>& purchaseRequests) {
  const int boundaryLength = region.boundary.countCells();
  for (int purchaseCount = 0;
       purchaseCount < context.orderBuilder.countAffordablePurchases() && boundaryLength > 0;
       ++purchaseCount) {
    const float uncoveredFraction =
        static_cast<float>(boundaryLength) /
        static_cast<float>(boundaryLength + region.robotCounts[kMe] + purchaseCount);
    purchaseRequests.push_back({PurchaseKind::kExpansion, region.boundary.getFirstCell(),
                                context.baselineParameters.expansionPriority * uncoveredFraction});
  }
}

}  // namespace

int computePurchaseLimit(const BaselineParameters& parameters, int matter, int income) {
  const int affordableCount = std::max(0, matter - parameters.matterReserve) / kPurchaseCost;
  if (parameters.incomePerPurchase == 0 && parameters.savingsPerPurchase == 0) return affordableCount;
  const auto countExtraPurchases = [](int amount, int amountPerPurchase) {
    return amountPerPurchase > 0 ? amount / amountPerPurchase : 0;
  };
  return std::min(affordableCount, 1 + countExtraPurchases(income, parameters.incomePerPurchase) +
                                       countExtraPurchases(matter, parameters.savingsPerPurchase));
}

std::vector<PurchaseRequest> selectPurchases(const BaselineContext& context) {
  const std::vector<Region> regions = findRegions(context.state, context.frontLine, context.activeArea);
  std::vector<PurchaseRequest> purchaseRequests;
  addDefensePurchaseRequests(context, regions, purchaseRequests);
  if (const IncomeSite site = findBestIncomeSite(context); site.cell != kNoCell) {
    purchaseRequests.push_back(
        {PurchaseKind::kIncome, site.cell, context.baselineParameters.incomePriority * site.surplus});
  }
  for (const Region& region : regions) addExpansionPurchaseRequests(context, region, purchaseRequests);
  std::ranges::stable_sort(purchaseRequests, std::greater(), &PurchaseRequest::priority);
  purchaseRequests.resize(
      std::min<size_t>(purchaseRequests.size(), context.orderBuilder.countAffordablePurchases()));
  return purchaseRequests;
}

void applySpendingLimit(BaselineContext& context) {
  if (!context.activeArea.hasAny()) return;
  const int income = kBaseIncome + context.state.getHarvestedTiles(kMe).countCells();
  context.orderBuilder.matter =
      kPurchaseCost * computePurchaseLimit(context.baselineParameters, context.orderBuilder.matter, income);
}

void allocateMatterBudget(BaselineContext& context) {
  if (!context.baselineParameters.usePurchasePriorities ||
      context.orderBuilder.countAffordablePurchases() == 0 || isSaving(context))
    return;
  for (const PurchaseRequest& purchaseRequest : selectPurchases(context)) {
    if (purchaseRequest.kind == PurchaseKind::kIncome) context.incomeBudget += kPurchaseCost;
    if (purchaseRequest.kind == PurchaseKind::kExpansion) context.expansionBudget += kPurchaseCost;
  }
  context.orderBuilder.matter -= context.incomeBudget + context.expansionBudget;
}

void releaseIncomeBudget(BaselineContext& context) {
  context.orderBuilder.matter =
      isSaving(context) ? 0 : context.orderBuilder.matter + std::exchange(context.incomeBudget, 0);
}

void releaseExpansionBudget(BaselineContext& context) {
  context.orderBuilder.matter += std::exchange(context.expansionBudget, 0);
}

}  // namespace turf
