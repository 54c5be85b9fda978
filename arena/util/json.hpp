// JSON I/O with depth and size limits. Json is only forward-declared here; include <nlohmann/json.hpp> to
// construct or read values.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace turf {

using Json = nlohmann::json;

constexpr int kMaxJsonDepth = 64;
constexpr size_t kMaxJsonMegabytes = 64;

// `sourceName` identifies the text in error messages.
Json parseJson(std::string_view text, const std::string& sourceName);
Json readJsonFile(const std::string& path);
// Serializes to one line. Invalid UTF-8, which a bot may print, is replaced with U+FFFD.
std::string formatJson(const Json& value);
// Serializes `text` as a JSON string, like formatJson.
std::string quoteJson(std::string_view text);

}  // namespace turf
