// Test helpers that run the stages and the agent of @planner.
#pragma once

#include "arena/agents/planner/baseline_stages.hpp"
#include "arena/agents/planner/planner_agent.hpp"
#include "test/bot/planner/planning.hpp"

namespace turf {

using BaselineFixture = ContextFixture<BaselineContext, BaselineParameters>;

inline BaselineParameters createNoiselessParameters(BaselineParameters parameters = {}) {
  parameters.repeatCount = 0;
  return parameters;
}

inline Orders planBaselineTestOrders(const State& state, const BaselineParameters& parameters = {}) {
  Random random(1);
  return planBaselineTurn(state, createNoiselessParameters(parameters), random);
}

inline Orders selectAgentOrders(Agent& agent, const State& state, int nodeLimit = 1) {
  SearchBudget budget({kDefaultMoveTimeMs, nodeLimit}, state.turn);
  return agent.selectOrders(state, budget);
}

}  // namespace turf
