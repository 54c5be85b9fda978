#include "arena/agents/fastest_kernel.hpp"
#include "arena/agents/parameter_reflection.hpp"
#include "arena/agents/weights_file.hpp"
#include "bot/search/searcher.hpp"

namespace turf {

#define TURF_PARAMETER_STRUCT SearchParameters
#define TURF_PARAMETER_FILE "bot/search/parameters.inc"
#include "arena/agents/parameter_reflection.inc"

namespace {

AgentFactory createTurfFactory(const Settings& settings) {
  SearchParameters parameters;
  applySettings(settings, parameters);
  // Under a time limit, a kernel faster than the server's would search deeper than the submitted bot.
  const Kernel kernel =
      settings.getLimits().nodeLimit > 0 || !parameters.useSearch ? selectFastestKernel() : applyLayer;
  const auto network = std::make_shared<const Network>(readWeights(settings.getText("weights")), kernel);
  return [network, parameters, seed = settings.getSeed()] {
    return std::make_unique<Searcher>(network, parameters, seed);
  };
}

}  // namespace

AgentRegistration createTurfRegistration() {
  BotInfo info = {"turf", "the submitted bot", listParameters<SearchParameters>()};
  info.parameters.push_back({"weights", ParameterType::kText, 0, 0, 0,
                             "network weights file (default: the submitted network)", ""});
  return {info, createTurfFactory};
}

}  // namespace turf
