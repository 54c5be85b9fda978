#include "bot/planner/planner.hpp"

#include "bot/planner/defense.hpp"
#include "bot/planner/fill.hpp"
#include "bot/planner/movement.hpp"
#include "bot/planner/recyclers.hpp"
#include "bot/planner/seal.hpp"

namespace turf {
namespace {

void fillSealedRegions(PlanningContext& context) {
  if (!context.parameters.enableFill) return;
  const SpendingPolicy spendingPolicy =
      context.activeArea.hasAny() ? SpendingPolicy::kWhenUrgent : SpendingPolicy::kUnrestricted;
  context.orderBuilder.matter -=
      planSealedAreaFill(context.state, context.passability, context.activeArea, context.orderBuilder.matter,
                         spendingPolicy, context.orders);
}

}  // namespace

std::array<PlannerStage, kPlannerStageCount> getPlannerStages() {
  return {sealWonGame,          planDefense,        buildIncomeRecyclers,   fillSealedRegions,
          reserveRecyclerSites, planMovesAndSpawns, reassignReleasedRobots, evacuateExpiringTiles};
}

Orders planTurn(const State& state, const PlannerParameters& parameters, Random& random) {
  PlanningContext context(state, parameters, random);
  for (PlannerStage runStage : getPlannerStages()) runStage(context);
  context.orderBuilder.appendOrders(context.state, context.orders);
  return context.orders;
}

}  // namespace turf
