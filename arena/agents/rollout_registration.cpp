#include "arena/agents/rollout_registration.hpp"

#include <fmt/ranges.h>

#include <stdexcept>

#include "arena/agents/evaluators/linear_evaluator.hpp"
#include "arena/agents/evaluators/network_evaluator.hpp"
#include "arena/agents/parameter_reflection.hpp"
#include "arena/agents/planner/rollout_agent.hpp"
#include "arena/agents/planner_registrations.hpp"
#include "arena/agents/weights_file.hpp"

namespace turf {

#define TURF_PARAMETER_STRUCT RolloutParameters
#define TURF_PARAMETER_FILE "arena/agents/planner/rollout_parameters.inc"
#include "arena/agents/parameter_reflection.inc"

namespace {

AgentFactory createRolloutFactory(const Settings& settings) {
  RolloutParameters rolloutParameters;
  applySettings(settings, rolloutParameters);
  const std::string evaluatorName = settings.getChoice("evaluator", getEvaluatorNames(), "advanced");
  if (settings.texts.contains("weights") && evaluatorName != "learned")
    throw std::invalid_argument("weights requires evaluator=learned, got evaluator=" + evaluatorName);
  const EvaluatorFactory makeEvaluator = createEvaluatorFactory(evaluatorName, settings.getText("weights"));
  return [makeEvaluator, rolloutParameters, parameters = toBaselineParameters(settings),
          seed = settings.getSeed()] {
    return std::make_unique<RolloutAgent>(makeEvaluator(), rolloutParameters, parameters, seed);
  };
}

}  // namespace

const std::vector<std::string>& getEvaluatorNames() {
  static const std::vector<std::string> kNames = {"win", "count", "custom", "advanced", "learned"};
  return kNames;
}

EvaluatorFactory createEvaluatorFactory(const std::string& name, const std::string& weightsFile) {
  if (name == "win") return [] { return std::make_unique<TerminalEvaluator>(); };
  if (name == "count") return [] { return std::make_unique<OpponentGroupEvaluator>(); };
  if (name == "learned") {
    const auto network = std::make_shared<const Network>(readWeights(weightsFile));
    return [network] { return std::make_unique<NetworkEvaluator>(network); };
  }
  const LinearEvaluator::Kind kind =
      name == "custom" ? LinearEvaluator::Kind::kMaterial : LinearEvaluator::Kind::kPositional;
  return [kind] { return std::make_unique<LinearEvaluator>(kind); };
}

AgentRegistration createRolloutRegistration() {
  std::vector<ParameterInfo> parameters = {
      {"evaluator", ParameterType::kText, 0, 0, 0,
       fmt::format("evaluation function for rollouts (default: advanced): {}",
                   fmt::join(getEvaluatorNames(), " ")),
       ""},
      {"weights", ParameterType::kText, 0, 0, 0, "network weights file for the learned evaluator", ""}};
  parameters.append_range(listParameters<RolloutParameters>());
  parameters.append_range(listPlannerParameters());
  // The rollouts replace the opening lookahead, so its parameters would have no effect.
  std::erase_if(parameters,
                [](const ParameterInfo& parameter) { return parameter.name.starts_with("opening"); });
  return {{"chooser", "selects among planner variants by rollouts scored with an evaluator", parameters},
          createRolloutFactory};
}

}  // namespace turf
