#include "arena/text/parse_value.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace turf {
namespace {

template <class Number>
void parseNumber(const std::string& text, Number& value, const char* typeDescription) {
  const char* end = text.data() + text.size();
  const auto [parseEnd, error] = std::from_chars(text.data(), end, value);
  if (error == std::errc::result_out_of_range) {
    throw UsageError(fmt::format("\"{}\" is out of range for {}", text, typeDescription));
  }
  if (error != std::errc() || parseEnd != end || !std::isfinite(static_cast<double>(value))) {
    throw UsageError(fmt::format("expected {}, got \"{}\"", typeDescription, text));
  }
}

}  // namespace

void parseValue(const std::string& text, int& value) { parseNumber(text, value, "an integer"); }
void parseValue(const std::string& text, int64_t& value) { parseNumber(text, value, "an integer"); }
void parseValue(const std::string& text, double& value) { parseNumber(text, value, "a number"); }
void parseValue(const std::string& text, float& value) { parseNumber(text, value, "a number"); }
void parseValue(const std::string& text, std::string& value) { value = text; }

}  // namespace turf
