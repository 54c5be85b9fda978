#include <fmt/core.h>

#include <algorithm>

#include "arena/agents/registry.hpp"
#include "arena/cli/commands/commands.hpp"
#include "arena/text/text_table.hpp"

namespace turf {
namespace {

std::string formatParameterValue(const ParameterInfo& parameter, double value) {
  return parameter.type == ParameterType::kFloat ? fmt::format("{:g}", value) : fmt::format("{:.0f}", value);
}

std::string formatParameterTable(const std::vector<ParameterInfo>& parameters) {
  TextTable table({"parameter", "default", "range", "description"}, "lrll");
  for (const ParameterInfo& parameter : parameters) {
    if (parameter.type == ParameterType::kText) {
      table.addRow({parameter.name, "", "text", parameter.description});
      continue;
    }
    const char* separator = parameter.type == ParameterType::kBool ? "or" : "to";
    table.addRow({parameter.name, formatParameterValue(parameter, parameter.defaultValue),
                  fmt::format("{} {} {}", formatParameterValue(parameter, parameter.minimum), separator,
                              formatParameterValue(parameter, parameter.maximum)),
                  parameter.description});
  }
  return table.toPlainText();
}

class BotsCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription("List the built-in bots and their parameters");
    options.addPositional("BOT", specs_, "list only the parameters of these bots").setRequired(false);
    options.addExample("turf bots");
    options.addExample("turf bots @planner");
  }

  int run() override {
    std::vector<BotInfo> bots;
    bots.reserve(specs_.size());
    for (const std::string& spec : specs_)
      bots.push_back(describeBuiltinBot(spec.starts_with('@') ? spec : "@" + spec));
    if (bots.empty()) {
      bots = listBuiltinBots();
      TextTable table({"bot", "description"}, "ll");
      for (const BotInfo& bot : bots) table.addRow({"@" + bot.name, bot.summary});
      fmt::print("{}\n", table.toPlainText());
    }
    fmt::print("Common parameters, as in @NAME:key=value,key=value\n{}",
               formatParameterTable(listCommonParameters()));
    // Many bots share the planner's parameters, so the full listing prints each parameter once.
    std::vector<std::string> listedKeys;
    for (const BotInfo& bot : bots) {
      std::vector<ParameterInfo> unlistedParameters;
      for (const ParameterInfo& parameter : bot.parameters) {
        const std::string key = parameter.name + parameter.description;
        if (specs_.empty() && std::ranges::contains(listedKeys, key)) continue;
        listedKeys.push_back(key);
        unlistedParameters.push_back(parameter);
      }
      if (unlistedParameters.empty()) continue;
      fmt::print(
          "\n@{}{}\n{}", bot.name,
          unlistedParameters.size() < bot.parameters.size() ? ", excluding parameters listed above" : "",
          formatParameterTable(unlistedParameters));
    }
    return kExitSuccess;
  }

  std::vector<std::string> specs_;
};

}  // namespace

std::unique_ptr<Subcommand> createBotsCommand() { return std::make_unique<BotsCommand>(); }

}  // namespace turf
