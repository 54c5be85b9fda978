#include "arena/agents/planner/lookahead.hpp"

#include <algorithm>
#include <set>

#include "arena/agents/planner/baseline_stages.hpp"
#include "bot/orders_hash.hpp"
#include "engine/resolver.hpp"

namespace turf {
namespace {

PlannerVariant perturbVariant(const PlannerVariant& baseline, Random& random) {
  constexpr float kNoisePerScale = 0.2F;
  PlannerVariant variant = baseline;
  perturbWeights(variant.parameters, kNoisePerScale * baseline.parameters.perturbationScale, random);
  variant.parameters.repeatCount =
      std::min(baseline.parameters.repeatCount, baseline.parameters.variantRepeatCount);
  variant.random = Random(random.nextUint64());
  return variant;
}

Orders planVariantOrders(PlannerVariant variant, const State& view) {
  BaselineContext context = variant.createContext(view);
  return runBaselineStages(context);
}

int countReversedMoves(const Orders& first, const Orders& second) {
  int reversalCount = 0;
  for (const Order& forward : first) {
    for (const Order& backward : second) {
      if (forward.from != forward.to && backward.from == forward.to && backward.to == forward.from)
        ++reversalCount;
    }
  }
  return reversalCount;
}

// Other wasted moves need no explicit penalty: the evaluation reflects the tiles that were not captured.
float runRollout(State state, Orders orders, const Orders& opponentOrders, PlannerVariant baseline,
                 const RolloutConfig& rolloutConfig, const Evaluator& evaluator) {
  baseline.parameters.repeatCount = 0;
  resolveAndApplyOrders(state, orders, opponentOrders);
  int reversalCount = 0;
  for (int turnIndex = 1; turnIndex < rolloutConfig.turnCount && !state.isTerminal(); ++turnIndex) {
    const Orders next = planVariantOrders(baseline, state);
    reversalCount += countReversedMoves(orders, next);
    orders = next;
    resolveAndApplyOrders(
        state, orders,
        planVariantOrders({baseline.parameters, baseline.random, {}}, state.toPerspective(kOpponent)));
  }
  return evaluator.evaluate(state) - rolloutConfig.reversalCost * static_cast<float>(reversalCount);
}

}  // namespace

BaselineContext PlannerVariant::createContext(const State& view) {
  BaselineContext context(view, parameters, random);
  context.retreatState = retreatState;
  return context;
}

PlannerVariant selectVariantByRollout(const State& view, const PlannerVariant& baseline,
                                      const RolloutConfig& rolloutConfig, Evaluator& evaluator,
                                      SearchBudget& budget) {
  if (budget.isExhausted() || !Territory(view).getMutuallyReachable().hasAny()) return baseline;
  evaluator.setRoot(view);
  Random random = baseline.random;
  const PlannerVariant opponent = {baseline.parameters, baseline.random, {}};
  std::vector<Orders> opponentSamples;
  opponentSamples.reserve(rolloutConfig.opponentSampleCount);
  for (int index = 0; index < rolloutConfig.opponentSampleCount; ++index) {
    opponentSamples.push_back(planVariantOrders(index == 0 ? opponent : perturbVariant(opponent, random),
                                                view.toPerspective(kOpponent)));
  }
  budget.addNodes(rolloutConfig.opponentSampleCount);

  PlannerVariant best = baseline;
  float bestValue = 0;
  std::set<uint64_t> evaluatedHashes;
  for (int index = 0; index < rolloutConfig.variantCount && !budget.isExhausted(); ++index) {
    const PlannerVariant variant = index == 0 ? baseline : perturbVariant(baseline, random);
    const Orders orders = planVariantOrders(variant, view);
    budget.addNodes();
    if (!evaluatedHashes.insert(hashOrders(orders)).second) continue;
    float value = 0;
    for (const Orders& opponentOrders : opponentSamples)
      value += runRollout(view, orders, opponentOrders, baseline, rolloutConfig, evaluator);
    budget.addNodes(rolloutConfig.opponentSampleCount * (2 * rolloutConfig.turnCount - 1));
    if (index > 0 && value <= bestValue) continue;
    bestValue = value;
    best = variant;
  }
  return best;
}

}  // namespace turf
