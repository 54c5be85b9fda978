// The stages of @planner: those of the submitted planner, with the stages that are not submitted inserted.
#pragma once

#include <functional>
#include <vector>

#include "arena/agents/planner/baseline_context.hpp"

namespace turf {

struct BaselineStage {
  template <class Context>
  bool callsFunction(void (*function)(Context&)) const {
    const auto* target = runStage.target<decltype(function)>();
    return target != nullptr && *target == function;
  }

  const char* name;
  std::function<void(BaselineContext&)> runStage;
};

const std::vector<BaselineStage>& getBaselineStages();

// Runs all stages on `context` and returns the resulting orders.
Orders runBaselineStages(BaselineContext& context);
// The counterpart of planTurn, without retreat state from an earlier turn.
Orders planBaselineTurn(const State& state, const BaselineParameters& parameters, Random& random);

}  // namespace turf
