#include "arena/players/metrics_parser.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "arena/util/json.hpp"

namespace turf {
namespace {

constexpr size_t kMaxMetricLineLength = 512;
constexpr size_t kMaxMetricCount = 4096;

template <class Number>
std::optional<Number> tryParseNumber(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

// Removes a leading "[...]" from `line` and returns its content.
std::string_view consumeTag(std::string_view& line) {
  const size_t end = line.find(']');
  if (!line.starts_with('[') || end == std::string_view::npos) return {};
  const std::string_view tag = line.substr(1, end - 1);
  line.remove_prefix(end + 1);
  return tag;
}

Json parseMetricValue(const std::string& text) {
  if (const auto integer = tryParseNumber<int64_t>(text)) return *integer;
  if (const auto real = tryParseNumber<double>(text)) return *real;
  return text;
}

}  // namespace

void MetricsParser::parseChunk(std::string_view text) {
  while (true) {
    const size_t end = text.find('\n');
    line_ += text.substr(0, std::min(end, kMaxMetricLineLength + 1 - line_.size()));
    if (end == std::string_view::npos) return;
    if (line_.size() <= kMaxMetricLineLength && line_.contains('[')) parseLine(boost::trim_copy(line_));
    line_.clear();
    text.remove_prefix(end + 1);
  }
}

void MetricsParser::parseLine(std::string_view line) {
  const std::string tag = boost::to_lower_copy(std::string(consumeTag(line)));
  const bool isAccumulated = tag == "pdata+";
  if (!isAccumulated && tag != "pdata" && tag != "tdata") return;
  // cgarena fails on a turn number outside the range of uint16_t.
  const std::optional<int> turn = tryParseNumber<uint16_t>(consumeTag(line));
  const size_t equalsIndex = line.find('=');
  if (equalsIndex == std::string_view::npos) return;
  const Key key{turn, tag != "tdata", boost::trim_copy(std::string(line.substr(0, equalsIndex)))};
  if (key.name.empty() || (metrics_.size() >= kMaxMetricCount && !metrics_.contains(key))) return;
  const std::string value = boost::trim_copy(std::string(line.substr(equalsIndex + 1)));
  if (!isAccumulated) {
    metrics_[key] = value;
  } else if (const auto addend = tryParseNumber<double>(value)) {
    std::string& sum = metrics_[key];
    sum = fmt::format("{}", tryParseNumber<double>(sum).value_or(0) + *addend);
  }
}

std::string MetricsParser::toJsonText() const {
  if (metrics_.empty()) return {};
  Json root;
  for (const auto& [key, value] : metrics_) {
    Json& scope = key.turn ? root["turns"][std::to_string(*key.turn)] : root;
    scope[key.isPlayerMetric ? "player" : "game"][key.name] = parseMetricValue(value);
  }
  return formatJson(root);
}

}  // namespace turf
