#include "arena/tune/tunable_bot.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>

#include "arena/text/parse_value.hpp"
#include "arena/text/strings.hpp"
#include "arena/text/suggestion.hpp"

namespace turf {
namespace {

struct ParameterDeclaration {
  std::string name;
  std::vector<double> numbers;
  bool allIntegers = true;  // by syntax: "1.0" is not an integer
};

ParameterDeclaration parseDeclaration(const std::string& text) {
  const size_t equalsOffset = text.find('=');
  ParameterDeclaration parsed{std::string(boost::trim_copy(text.substr(0, equalsOffset))), {}};
  if (equalsOffset == std::string::npos) return parsed;
  for (const std::string_view number : splitString(std::string_view(text).substr(equalsOffset + 1), ',')) {
    parseValue(std::string(boost::trim_copy(number)), parsed.numbers);
    parsed.allIntegers = parsed.allIntegers && number.find_first_of(".eE") == std::string_view::npos;
  }
  return parsed;
}

// A placeholder is a name in braces. ${NAME} belongs to a shell.
void throwIfPlaceholderRemains(std::string_view command) {
  const auto isNameCharacter = [](unsigned char character) {
    return std::isalnum(character) != 0 || std::string_view("_-.").contains(static_cast<char>(character));
  };
  for (size_t offset = command.find('{'); offset != std::string_view::npos;
       offset = command.find('{', offset + 1)) {
    const std::string_view rest = command.substr(offset + 1);
    const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, isNameCharacter));
    if (name.empty() || name.contains("..") || !rest.substr(name.size()).starts_with('}') ||
        command.substr(0, offset).ends_with('$'))
      continue;
    throw UsageError(
        fmt::format("the placeholder {{{0}}} is not declared: expected --param {0}=START,MIN,MAX", name));
  }
}

}  // namespace

TunableBot::TunableBot(std::string bot, const std::vector<std::string>& declarations)
    : botSpec_(std::move(bot)) {
  if (isBuiltin()) {
    const std::vector<ParameterInfo> builtinParameters = describeBuiltinBot(botSpec_).parameters;
    for (const std::string& declaration : declarations)
      declareBuiltinParameters(declaration, builtinParameters);
    for (const ParameterInfo& parameter : builtinParameters) {
      const bool isNumeric = parameter.type == ParameterType::kInt || parameter.type == ParameterType::kFloat;
      if (declarations.empty() && isNumeric && parameter.minimum < parameter.maximum) addParameter(parameter);
    }
  } else {
    for (const std::string& declaration : declarations) declareExternalParameter(declaration);
    throwIfPlaceholderRemains(formatSpec(getInitialValues()));
  }
  if (parameters_.empty()) {
    throw UsageError(isBuiltin() ? botSpec_ + " has no parameters to tune"
                                 : "--param: expected at least one NAME=START,MIN,MAX, with a {NAME} "
                                   "placeholder in the command");
  }
}

void TunableBot::declareBuiltinParameters(const std::string& declaration,
                                          const std::vector<ParameterInfo>& builtinParameters) {
  const auto [pattern, numbers, allIntegers] = parseDeclaration(declaration);
  if (numbers.size() == 2 || numbers.size() > 3) {
    throw UsageError(
        fmt::format("--param: expected NAME, NAME=START or NAME=START,MIN,MAX, got \"{}\"", declaration));
  }
  const size_t previousCount = parameters_.size();
  std::vector<std::string> names;
  for (ParameterInfo parameter : builtinParameters) {
    if (parameter.type == ParameterType::kText) continue;
    names.push_back(parameter.name);
    if (fnmatch(pattern.c_str(), parameter.name.c_str(), FNM_CASEFOLD) != 0) continue;
    for (const double number : numbers) {
      if (number < parameter.minimum || number > parameter.maximum ||
          (parameter.type != ParameterType::kFloat && number != std::floor(number))) {
        throw UsageError(fmt::format("--param {}: expected {} in [{}, {}], got {}", parameter.name,
                                     parameter.type == ParameterType::kFloat ? "a number" : "an integer",
                                     parameter.minimum, parameter.maximum, number));
      }
    }
    if (!numbers.empty()) parameter.defaultValue = numbers[0];
    if (numbers.size() > 1)
      std::tie(parameter.minimum, parameter.maximum) = std::pair(numbers[1], numbers[2]);
    addParameter(parameter);
  }
  if (parameters_.size() == previousCount) {
    throw UsageError(
        fmt::format("{} has no parameter '{}'{}", botSpec_, pattern, formatSuggestion(pattern, names)));
  }
}

void TunableBot::declareExternalParameter(const std::string& declaration) {
  const auto [name, numbers, allIntegers] = parseDeclaration(declaration);
  if (numbers.size() != 3) {
    throw UsageError(
        fmt::format("--param: expected NAME=START,MIN,MAX for an external bot, got \"{}\"", declaration));
  }
  if (botSpec_.find("{" + name + "}") == std::string::npos) {
    throw UsageError(
        fmt::format("--param {0}: the command \"{1}\" has no {{{0}}} placeholder", name, botSpec_));
  }
  addParameter({name, allIntegers ? ParameterType::kInt : ParameterType::kFloat, numbers[0], numbers[1],
                numbers[2], "", ""});
}

void TunableBot::addParameter(const ParameterInfo& parameter) {
  const auto hasSameName = [&](const ParameterInfo& other) { return other.name == parameter.name; };
  if (std::any_of(parameters_.begin(), parameters_.end(), hasSameName)) {
    throw UsageError("--param: " + parameter.name + " is declared twice");
  }
  if (parameter.minimum >= parameter.maximum || parameter.defaultValue < parameter.minimum ||
      parameter.defaultValue > parameter.maximum) {
    throw UsageError(
        fmt::format("--param {}: expected a start value within a non-empty range, got {} and [{}, {}]",
                    parameter.name, parameter.defaultValue, parameter.minimum, parameter.maximum));
  }
  parameters_.push_back(parameter);
}

std::vector<double> TunableBot::getInitialValues() const {
  std::vector<double> values;
  values.reserve(parameters_.size());
  for (const ParameterInfo& parameter : parameters_) values.push_back(parameter.defaultValue);
  return values;
}

std::string TunableBot::formatSpec(const std::vector<double>& values) const {
  std::string spec = botSpec_;
  for (size_t index = 0; index < parameters_.size(); ++index) {
    const std::string& name = parameters_[index].name;
    const std::string value = formatParameter(parameters_[index], values[index]);
    if (isBuiltin()) {
      spec = setSpecParameter(spec, name, value);
      continue;
    }
    const std::string placeholder = "{" + name + "}";
    for (size_t offset = spec.find(placeholder); offset != std::string::npos;
         offset = spec.find(placeholder, offset)) {
      spec.replace(offset, placeholder.size(), value);
    }
  }
  return spec;
}

std::string formatParameter(const ParameterInfo& parameter, double value) {
  constexpr int kRangePrecisionDigits = 3;
  constexpr double kBase = 10;
  if (parameter.type != ParameterType::kFloat) return std::to_string(std::llround(value));
  if (value == parameter.defaultValue) return fmt::format("{}", value);
  const double scale =
      std::pow(kBase, kRangePrecisionDigits - std::floor(std::log10(parameter.maximum - parameter.minimum)));
  // Adding zero turns -0 into 0.
  return fmt::format(
      "{}", std::clamp(std::round(value * scale) / scale, parameter.minimum, parameter.maximum) + 0.0);
}

}  // namespace turf
