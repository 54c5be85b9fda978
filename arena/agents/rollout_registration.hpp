// Evaluator lookup by name, and the registration of RolloutAgent as @chooser.
#pragma once

#include "arena/agents/evaluators/evaluator.hpp"
#include "arena/agents/registration.hpp"

namespace turf {

const std::vector<std::string>& getEvaluatorNames();

using EvaluatorFactory = std::function<std::unique_ptr<Evaluator>()>;
// `name` must be in getEvaluatorNames(). "learned" loads `weightsFile`, or the submitted network if it is
// empty.
EvaluatorFactory createEvaluatorFactory(const std::string& name, const std::string& weightsFile = "");

AgentRegistration createRolloutRegistration();

}  // namespace turf
