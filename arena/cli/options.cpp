#include "arena/cli/options.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace turf {

Option& Option::setRange(double minimum, double maximum) {
  bounds = {minimum, maximum};
  return *this;
}

Option& Option::setChoices(std::vector<std::string> allowedValues) {
  choices = std::move(allowedValues);
  return *this;
}

Option& Option::setRequired(bool value) {
  isRequired = value;
  return *this;
}

Option& Option::setOutputKind(FileKind kind) {
  outputKind = kind;
  return *this;
}

Option& Option::setTypedFlag(bool& flag) {
  typedFlag = &flag;
  return *this;
}

Option& Option::setProjectKey(std::string key) {
  projectKey = std::move(key);
  return *this;
}

std::string Option::formatLabel() const { return name.empty() ? placeholder : "--" + name; }

void Option::validateAndAssign(const std::string& text) const {
  // An unset shell variable must not look like an absent option. An empty command or property list is valid.
  const bool canBeEmpty = placeholder.empty() || placeholder == "COMMAND" || placeholder.contains('=');
  if (text.empty() && !projectKey.empty() && !canBeEmpty)
    throw UsageError(fmt::format("expected {}, got an empty string", placeholder));
  if (!choices.empty() && !std::ranges::contains(choices, text))
    throw UsageError(fmt::format("expected one of {}, got \"{}\"", fmt::join(choices, ", "), text));
  if (bounds) {
    double number = 0;
    parseValue(text, number);
    const auto [minimum, maximum] = *bounds;
    if (number < minimum || number > maximum)
      throw UsageError(fmt::format("expected a value in [{}, {}], got {}", minimum, maximum, text));
  }
  assignValue(text);
}

void Options::addExclusion(std::string name, std::vector<std::string> otherNames, std::string reason) {
  exclusions_.push_back({std::move(name), std::move(otherNames), std::move(reason)});
}

void Options::addOverride(std::string name, std::vector<std::string> otherNames, std::string reason) {
  overrides_.push_back({std::move(name), std::move(otherNames), std::move(reason)});
}

void Options::addRequirement(std::string name, std::vector<std::string> otherNames, std::string reason) {
  requirements_.push_back({std::move(name), std::move(otherNames), std::move(reason)});
}

void Options::setDescription(std::string summary, std::string details) {
  summary_ = std::move(summary);
  details_ = std::move(details);
}

void Options::addExample(std::string commandLine, std::string description) {
  examples_.emplace_back(std::move(commandLine), std::move(description));
}

void Options::addFlag(const std::string& name, bool& target, const std::string& help) {
  appendOption(name, "", help).assignValue = [&target](const std::string& /*text*/) { target = true; };
}

Option& Options::appendOption(const std::string& name, const std::string& placeholder,
                              const std::string& help) {
  Option& option = options_.emplace_back();
  const size_t commaIndex = name.find(',');
  option.name = name.substr(0, commaIndex);
  option.projectKey = option.name;
  if (commaIndex != std::string::npos) option.shortName = name.back();
  option.placeholder = placeholder;
  option.help = help;
  return option;
}

void Options::describeTarget(Option& option, double target) {
  option.defaultText = fmt::format("{:.7g}", target);
}

}  // namespace turf
