#include "arena/agents/planner/planner_agent.hpp"

#include "arena/agents/evaluators/linear_evaluator.hpp"
#include "arena/agents/planner/baseline_stages.hpp"
#include "arena/agents/planner/fallback_moves.hpp"

namespace turf {

PlannerVariant PlannerAgent::selectVariant(const State& view, const PlannerVariant& baseline,
                                           SearchBudget& budget) {
  const BaselineParameters& parameters = parameters_;
  if (parameters.openingVariantCount <= 1 || view.turn >= parameters.openingLength) return baseline;
  LinearEvaluator evaluator(LinearEvaluator::Kind::kPositional);
  const RolloutConfig rolloutConfig = {parameters.openingVariantCount, parameters.openingOpponentSampleCount,
                                       parameters.openingRolloutDepth,
                                       parameters.openingReversalCost * LinearEvaluator::kValuePerTile};
  return selectVariantByRollout(view, baseline, rolloutConfig, evaluator, budget);
}

Orders PlannerAgent::selectOrders(const State& view, SearchBudget& budget) {
  budget.addNodes();
  lastVariant_ = selectVariant(view, {parameters_, Random(random_.nextUint64()), retreatState_}, budget);
  PlannerVariant variant = lastVariant_;
  BaselineContext context = variant.createContext(view);
  Orders orders = runBaselineStages(context);
  retreatState_ = context.retreatState;
  if (parameters_.useFallbackMoves) addFallbackMoves(view, orders);
  return orders;
}

}  // namespace turf
