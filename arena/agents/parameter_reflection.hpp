// Lists and assigns by name the members of a struct that has parameter_reflection.inc.
#pragma once

#include <type_traits>

#include "arena/agents/registration.hpp"

namespace turf {

// Returns the double with the shortest decimal representation of `value`: 0.1 for 0.1F, not 0.10000000149.
double roundToShortestDecimal(float value);

template <class Parameters>
std::vector<ParameterInfo> listParameters() {
  Parameters defaults;
  std::vector<ParameterInfo> parameters;
  forEachParameter(defaults, [&]<class Value>(const char* name, Value value, double minimum, double maximum,
                                              const char* description) {
    constexpr ParameterType kType = std::is_same_v<Value, bool>  ? ParameterType::kBool
                                    : std::is_same_v<Value, int> ? ParameterType::kInt
                                                                 : ParameterType::kFloat;
    const double defaultValue = kType == ParameterType::kFloat
                                    ? roundToShortestDecimal(static_cast<float>(value))
                                    : static_cast<double>(value);
    parameters.push_back(
        {name, kType, defaultValue, minimum, maximum, description, getParameterFile(defaults)});
  });
  return parameters;
}

// Assigns each parameter that `settings` contains.
template <class Parameters>
void applySettings(const Settings& settings, Parameters& parameters) {
  forEachParameter(parameters, [&](const char* name, auto& value, double /*minimum*/, double /*maximum*/,
                                   const char* /*description*/) { settings.applyOverride(name, value); });
}

}  // namespace turf
