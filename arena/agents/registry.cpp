#include "arena/agents/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <climits>
#include <cmath>
#include <ranges>
#include <stdexcept>

#include "arena/agents/presets.hpp"
#include "arena/agents/rollout_registration.hpp"
#include "arena/text/parse_value.hpp"
#include "arena/text/strings.hpp"
#include "arena/text/suggestion.hpp"

namespace turf {
namespace {

constexpr size_t kMaxSpecLength = 16384;
constexpr size_t kMaxNameLength = 64;

std::vector<AgentRegistration> createAllRegistrations() {
  std::vector<AgentRegistration> registrations = {createTurfRegistration()};
  for (const auto& group :
       {createPlannerRegistrations(), {createRolloutRegistration()}, createBaselineRegistrations()}) {
    registrations.insert(registrations.end(), group.begin(), group.end());
  }
  return registrations;
}

// A spec split at its separators, with each part trimmed.
struct SpecParts {
  std::string botName;  // without the @
  std::vector<std::pair<std::string, std::string>> assignments;
};

SpecParts splitSpec(std::string_view input) {
  if (input.size() > kMaxSpecLength) {
    throw std::invalid_argument(
        fmt::format("bot spec: expected at most {} characters, got {}", kMaxSpecLength, input.size()));
  }
  const std::string spec = boost::trim_copy(std::string(input));
  if (!spec.starts_with('@')) {
    throw std::invalid_argument(
        fmt::format("expected a built-in bot such as @planner, got '{}'", replaceControlCharacters(spec)));
  }
  const size_t colonIndex = std::min(spec.find(':'), spec.size());
  SpecParts parts = {boost::trim_copy(spec.substr(1, colonIndex - 1)), {}};
  for (const auto range : spec | std::views::drop(colonIndex + 1) | std::views::split(',')) {
    const std::string assignment = boost::trim_copy(std::string(range.begin(), range.end()));
    if (assignment.empty()) continue;
    const size_t equalsIndex = assignment.find('=');
    if (equalsIndex == std::string::npos || equalsIndex + 1 == assignment.size()) {
      throw std::invalid_argument(
          fmt::format("expected key=value, got '{}'", replaceControlCharacters(assignment)));
    }
    parts.assignments.emplace_back(boost::trim_copy(assignment.substr(0, equalsIndex)),
                                   boost::trim_copy(assignment.substr(equalsIndex + 1)));
  }
  return parts;
}

// Returns the case-insensitive index of `input` in `names`. If it is absent, throws std::invalid_argument
// with a message that starts with `errorPrefix` and shows each name with `prefix`.
size_t findNameIndex(const std::string& input, std::vector<std::string> names, const std::string& errorPrefix,
                     const std::string& prefix) {
  for (size_t index = 0; index < names.size(); ++index) {
    if (boost::iequals(input, names[index])) return index;
    names[index].insert(0, prefix);
  }
  const std::string displayName = prefix + replaceControlCharacters(input.substr(0, kMaxNameLength));
  const std::string suggestion = formatSuggestion(displayName, names);
  throw std::invalid_argument(errorPrefix + " '" + displayName + "'" +
                              (suggestion.empty() ? ";" : suggestion) + " see `turf bots` for valid names");
}

bool parseBool(const std::string& name, const std::string& text) {
  const auto matchesText = [&](const char* spelling) { return boost::iequals(text, spelling); };
  if (std::ranges::any_of(std::array{"1", "true", "on"}, matchesText)) return true;
  if (std::ranges::any_of(std::array{"0", "false", "off"}, matchesText)) return false;
  throw std::invalid_argument(
      fmt::format("{}: expected 0 or 1, got '{}'", name, replaceControlCharacters(text)));
}

double parseNumber(const ParameterInfo& parameter, const std::string& text) {
  if (parameter.type == ParameterType::kBool) return parseBool(parameter.name, text) ? 1 : 0;
  const bool isInteger = parameter.type == ParameterType::kInt;
  const auto createError = [&] {
    return std::invalid_argument(fmt::format("{}: expected {} from {} to {}, got '{}'", parameter.name,
                                             isInteger ? "an integer" : "a number", parameter.minimum,
                                             parameter.maximum, replaceControlCharacters(text)));
  };
  double value = 0;
  try {
    parseValue(text.substr(text.starts_with('+') ? 1 : 0), value);
  } catch (const UsageError&) {
    throw createError();
  }
  if (value < parameter.minimum || value > parameter.maximum || (isInteger && value != std::floor(value)))
    throw createError();
  return value;
}

Settings parseSettings(const BotInfo& bot, const SpecParts& parts) {
  std::vector<ParameterInfo> parameters = listCommonParameters();
  parameters.append_range(bot.parameters);
  const std::vector<std::string> names(std::from_range,
                                       parameters | std::views::transform(&ParameterInfo::name));

  Settings settings;
  for (const auto& [key, value] : parts.assignments) {
    const ParameterInfo& parameter =
        parameters[findNameIndex(key, names, "@" + bot.name + " has no parameter", "")];
    if (settings.texts.contains(parameter.name) || settings.numbers.contains(parameter.name))
      throw std::invalid_argument(parameter.name + ": duplicate parameter, expected at most 1 value");
    if (parameter.type == ParameterType::kText) {
      settings.texts[parameter.name] = value;
    } else {
      settings.numbers[parameter.name] = parseNumber(parameter, value);
    }
  }
  if (settings.numbers.contains("ms") && settings.getLimits().nodeLimit > 0)
    throw std::invalid_argument("ms and work are mutually exclusive: the node limit replaces the time limit");
  return settings;
}

std::pair<AgentRegistration, Settings> parseSpec(std::string_view spec) {
  const SpecParts parts = splitSpec(spec);
  const std::vector<AgentRegistration> registrations = createAllRegistrations();
  std::vector<std::string> names;
  names.reserve(registrations.size());
  for (const AgentRegistration& registration : registrations) names.push_back(registration.info.name);
  const AgentRegistration& registration =
      registrations[findNameIndex(parts.botName, names, "unknown built-in bot", "@")];
  Settings settings = parseSettings(registration.info, parts);
  expandPresets(registration.info.name, settings);
  return {registration, settings};
}

}  // namespace

std::string Settings::getChoice(const std::string& name, const std::vector<std::string>& allowed,
                                const std::string& fallback) const {
  if (!texts.contains(name)) return fallback;
  return allowed[findNameIndex(texts.at(name), allowed, "unknown " + name, "")];
}

BuiltinBot createBuiltinBot(std::string_view spec) {
  const auto [registration, settings] = parseSpec(spec);
  return {registration.createFactory(settings), settings.getLimits()};
}

std::string setSpecParameter(std::string_view spec, const std::string& name, const std::string& value) {
  const SpecParts parts = splitSpec(spec);
  std::string result = "@" + parts.botName + ":";
  for (const auto& [otherName, otherValue] : parts.assignments) {
    if (!boost::iequals(otherName, name)) result += fmt::format("{}={},", otherName, otherValue);
  }
  return fmt::format("{}{}={}", result, name, value);
}

std::string getSpecText(std::string_view spec, const std::string& name) {
  return parseSpec(spec).second.getText(name);
}

std::vector<BotInfo> listBuiltinBots() {
  std::vector<BotInfo> bots;
  for (const AgentRegistration& registration : createAllRegistrations()) bots.push_back(registration.info);
  return bots;
}

BotInfo describeBuiltinBot(std::string_view spec) {
  auto [registration, settings] = parseSpec(spec);
  for (ParameterInfo& parameter : registration.info.parameters)
    settings.applyOverride(parameter.name, parameter.defaultValue);
  return registration.info;
}

std::vector<ParameterInfo> listCommonParameters() {
  constexpr int kMaxMoveTimeMs = 60'000;
  constexpr int kMaxNodeLimit = 100'000'000;
  return {{"ms", ParameterType::kInt, kDefaultMoveTimeMs, 1, kMaxMoveTimeMs,
           "time limit per turn in milliseconds", ""},
          {"work", ParameterType::kInt, 0, 0, kMaxNodeLimit,
           "deterministic node limit per turn; 0 uses the time limit", ""},
          {"seed", ParameterType::kInt, 0, 0, INT_MAX, "seed of the bot's random number generator", ""}};
}

}  // namespace turf
