// Selects among planner variants by short rollouts.
#pragma once

#include "arena/agents/evaluators/evaluator.hpp"
#include "arena/agents/planner/baseline_context.hpp"
#include "bot/search_budget.hpp"

namespace turf {

// All inputs that determine a turn's orders, other than the position.
struct PlannerVariant {
  // The returned context references this variant's `parameters` and advances its `random`.
  BaselineContext createContext(const State& view);

  BaselineParameters parameters;
  Random random;
  RetreatState retreatState;
};

struct RolloutConfig {
  int variantCount;
  int opponentSampleCount;  // opponent actions that each variant is evaluated against
  int turnCount;            // rollout depth, including the current turn
  float reversalCost;       // per move reversed on the next turn, in evaluator units
};

// Returns the variant with the best rollout value among `baseline` and variants with other seeds and
// perturbed parameters. The opponent is modeled as a planner. Stops early if `budget` is exhausted.
PlannerVariant selectVariantByRollout(const State& view, const PlannerVariant& baseline,
                                      const RolloutConfig& rolloutConfig, Evaluator& evaluator,
                                      SearchBudget& budget);

}  // namespace turf
