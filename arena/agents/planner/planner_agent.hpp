// @planner: the planner as an agent, with opening lookahead, fallback moves and persistent retreat state.
#pragma once

#include "arena/agents/planner/lookahead.hpp"
#include "bot/agent.hpp"

namespace turf {

class PlannerAgent : public Agent {
 public:
  explicit PlannerAgent(const BaselineParameters& parameters = {}, uint64_t seed = 0)
      : parameters_(parameters), random_(seed) {}

  Orders selectOrders(const State& view, SearchBudget& budget) override;
  // Returns the variant used by the last call to selectOrders.
  const PlannerVariant& getLastVariant() const { return lastVariant_; }

 private:
  virtual PlannerVariant selectVariant(const State& view, const PlannerVariant& baseline,
                                       SearchBudget& budget);

  BaselineParameters parameters_;
  Random random_;
  RetreatState retreatState_;
  PlannerVariant lastVariant_ = {parameters_, random_, retreatState_};
};

}  // namespace turf
