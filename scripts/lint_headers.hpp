// The library headers that scripts/lint precompiles, since parsing them is half of clang-tidy's time.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <numeric>
#include <ranges>
#include <set>
#include <sstream>
#include <thread>
#include <variant>

// Instantiates the templates that most units use, so that the precompiled header holds them.
inline std::string instantiateJsonTemplates(const std::string& text) {
  nlohmann::json value = nlohmann::json::parse(text);
  value[text] = {{"number", value.at(text).get<int>()}, {"text", value.value(text, text)}};
  return value.dump();
}
