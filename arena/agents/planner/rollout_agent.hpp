// An agent that selects a planner variant on every turn, by rollouts scored with an Evaluator.
#pragma once

#include <memory>
#include <utility>

#include "arena/agents/planner/planner_agent.hpp"

namespace turf {

struct RolloutParameters {
#define TURF_PARAMETER(type, identifier, name, defaultValue, minimum, maximum, description) \
  type identifier = defaultValue;
#include "arena/agents/planner/rollout_parameters.inc"
#undef TURF_PARAMETER
};

class RolloutAgent : public PlannerAgent {
 public:
  RolloutAgent(std::unique_ptr<Evaluator> evaluator, const RolloutParameters& rolloutParameters,
               const BaselineParameters& parameters = {}, uint64_t seed = 0)
      : PlannerAgent(parameters, seed),
        evaluator_(std::move(evaluator)),
        rolloutParameters_(rolloutParameters) {}

 private:
  PlannerVariant selectVariant(const State& view, const PlannerVariant& baseline,
                               SearchBudget& budget) override {
    return selectVariantByRollout(view, baseline,
                                  {rolloutParameters_.variantCount, rolloutParameters_.opponentSampleCount,
                                   rolloutParameters_.rolloutDepth, 0},
                                  *evaluator_, budget);
  }

  std::unique_ptr<Evaluator> evaluator_;
  RolloutParameters rolloutParameters_;
};

}  // namespace turf
