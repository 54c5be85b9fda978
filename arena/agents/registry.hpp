// The registry of built-in bots, looked up by spec: "@planner", "@planner:repeats=1,work=50".
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bot/agent.hpp"
#include "bot/search_budget.hpp"

namespace turf {

enum class ParameterType { kBool, kInt, kFloat, kText };

struct ParameterInfo {
  std::string name;
  ParameterType type;
  double defaultValue;  // defaultValue, minimum and maximum are unused for kText
  double minimum;
  double maximum;
  std::string description;
  std::string file;  // the declaring .inc file, relative to the repository root; empty if there is none
};

struct BotInfo {
  std::string name;  // without the @
  std::string summary;
  std::vector<ParameterInfo> parameters;  // excludes listCommonParameters()
};

// Creates a new agent for one game. Thread-safe.
using AgentFactory = std::function<std::unique_ptr<Agent>()>;

struct BuiltinBot {
  AgentFactory makeAgent;
  SearchLimits limits;
};

// Parses "@NAME" or "@NAME:key=value,key=value". A key may appear only once. Names are
// case-insensitive, and surrounding whitespace is ignored. Throws std::invalid_argument with a user-facing
// message.
BuiltinBot createBuiltinBot(std::string_view spec);
// Returns `spec` with `name=value` appended, and without an earlier assignment of `name`.
std::string setSpecParameter(std::string_view spec, const std::string& name, const std::string& value);

// Returns the text parameter `name` of `spec`, or an empty string. Throws like createBuiltinBot.
std::string getSpecText(std::string_view spec, const std::string& name);

std::vector<BotInfo> listBuiltinBots();
// Returns the metadata for `spec`, with its values as `defaultValue`. Throws like createBuiltinBot.
BotInfo describeBuiltinBot(std::string_view spec);
// Returns the parameters that every bot accepts: `ms`, `work` and `seed`.
std::vector<ParameterInfo> listCommonParameters();

}  // namespace turf
