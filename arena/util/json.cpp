#include "arena/util/json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/text/strings.hpp"
#include "arena/util/input_file.hpp"

namespace turf {
namespace {

// nlohmann's parser callback could limit the depth, but takes quadratic time on long arrays of objects.
bool exceedsMaxDepth(std::string_view text) {
  int depth = 0;
  bool inString = false;
  for (size_t index = 0; index < text.size() && depth <= kMaxJsonDepth; ++index) {
    const char character = text[index];
    if (character == '"') inString = !inString;
    if (inString && character == '\\') ++index;
    if (!inString && (character == '[' || character == '{')) ++depth;
    if (!inString && (character == ']' || character == '}')) --depth;
  }
  return depth > kMaxJsonDepth;
}

}  // namespace

Json parseJson(std::string_view text, const std::string& sourceName) {
  if (exceedsMaxDepth(text)) {
    throw std::runtime_error(
        fmt::format("{} exceeds the maximum JSON depth of {}", sourceName, kMaxJsonDepth));
  }
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    const std::string_view messageWithoutCode = message.substr(message.find(' ') + 1);
    throw std::runtime_error(
        fmt::format("{} is not valid JSON: {}", sourceName, truncateForDisplay(messageWithoutCode)));
  }
}

Json readJsonFile(const std::string& path) { return parseJson(readInputFile(path, kMaxJsonMegabytes), path); }

std::string formatJson(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string quoteJson(std::string_view text) { return formatJson(Json(text)); }

}  // namespace turf
