#include "arena/agents/planner_registrations.hpp"

#include "arena/agents/parameter_reflection.hpp"
#include "arena/agents/planner/planner_agent.hpp"
#include "arena/agents/presets.hpp"

namespace turf {

#define TURF_PARAMETER_STRUCT PlannerParameters
#define TURF_PARAMETER_FILE "bot/planner/parameters.inc"
#include "arena/agents/parameter_reflection.inc"

#define TURF_PARAMETER_STRUCT BaselineParameters
#define TURF_PARAMETER_FILE "arena/agents/planner/baseline_parameters.inc"
#include "arena/agents/parameter_reflection.inc"

namespace {

ParameterInfo createPresetParameter(const std::string& name, const std::vector<Preset>& presets) {
  std::string description = name + " preset to apply:";
  for (const Preset& preset : presets) description += " " + preset.name;
  return {name, ParameterType::kText, 0, 0, 0, description, ""};
}

AgentFactory createPlannerFactory(const Settings& settings) {
  return [parameters = toBaselineParameters(settings), seed = settings.getSeed()] {
    return std::make_unique<PlannerAgent>(parameters, seed);
  };
}

}  // namespace

std::vector<ParameterInfo> listPlannerParameters() {
  std::vector<ParameterInfo> parameters = {createPresetParameter("level", getDifficultyPresets()),
                                           createPresetParameter("persona", getStylePresets())};
  parameters.append_range(listParameters<PlannerParameters>());
  parameters.append_range(listParameters<BaselineParameters>());
  return parameters;
}

BaselineParameters toBaselineParameters(const Settings& settings) {
  BaselineParameters parameters;
  applySettings<PlannerParameters>(settings, parameters);
  applySettings<BaselineParameters>(settings, parameters);
  return parameters;
}

std::vector<AgentRegistration> createPlannerRegistrations() {
  const std::vector<ParameterInfo> parameters = listPlannerParameters();
  std::vector<AgentRegistration> registrations = {
      {{"planner", "the heuristic planner, without search or network", parameters}, createPlannerFactory}};
  for (const auto* presets : {&getDifficultyPresets(), &getStylePresets()}) {
    for (const Preset& preset : *presets) {
      registrations.push_back({{preset.name, preset.summary, parameters}, createPlannerFactory});
    }
  }
  return registrations;
}

}  // namespace turf
