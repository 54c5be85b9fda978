// The registration of a built-in bot: its metadata and its factory.
#pragma once

#include <cstdint>
#include <map>

#include "arena/agents/registry.hpp"

namespace turf {

// The parameter values of a bot spec, validated against each parameter's type and range.
struct Settings {
  std::map<std::string, double> numbers;
  std::map<std::string, std::string> texts;

  template <class Value>
  void applyOverride(const std::string& name, Value& value) const {
    if (const auto found = numbers.find(name); found != numbers.end())
      value = static_cast<Value>(found->second);
  }
  std::string getText(const std::string& name, const std::string& fallback = "") const {
    const auto found = texts.find(name);
    return found == texts.end() ? fallback : found->second;
  }
  // Returns the element of `allowed` that matches parameter `name` case-insensitively, or `fallback` if the
  // parameter is unset. Throws std::invalid_argument if no element matches.
  std::string getChoice(const std::string& name, const std::vector<std::string>& allowed,
                        const std::string& fallback) const;
  SearchLimits getLimits() const {
    SearchLimits limits;
    applyOverride("ms", limits.moveTimeMs);
    applyOverride("work", limits.nodeLimit);
    return limits;
  }
  uint64_t getSeed() const {
    uint64_t value = 0;
    applyOverride("seed", value);
    return value;
  }
};

struct AgentRegistration {
  BotInfo info;
  // Called once per spec, so file loading belongs here. May throw std::invalid_argument.
  std::function<AgentFactory(const Settings&)> createFactory;
};

AgentRegistration createTurfRegistration();
std::vector<AgentRegistration> createPlannerRegistrations();
std::vector<AgentRegistration> createBaselineRegistrations();

}  // namespace turf
