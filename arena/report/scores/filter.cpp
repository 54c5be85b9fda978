#include "arena/report/scores/filter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "arena/text/parse_value.hpp"
#include "arena/text/strings.hpp"

namespace turf {

Filter::Filter(const std::string& text) {
  constexpr const char* kOperatorCharacters = "<=>!";
  constexpr auto kOperators = std::to_array<std::string_view>({"<", "<=", "=", "==", "!=", ">=", ">"});
  const size_t begin = std::min(text.find_first_of(kOperatorCharacters), text.size());
  const size_t end = std::min(text.find_first_not_of(kOperatorCharacters, begin), text.size());
  const std::string comparison = text.substr(begin, end - begin);
  variableName_ = boost::trim_copy(text.substr(0, begin));
  operandText_ = boost::trim_copy(text.substr(end));
  if (variableName_.empty() || operandText_.empty() || !std::ranges::contains(kOperators, comparison) ||
      operandText_.find_first_of("<>") != std::string::npos) {
    throw UsageError(fmt::format("--where: expected a name, one of < <= = != >= >, and a value, got '{}'",
                                 truncateForDisplay(text)));
  }
  const bool isNegated = comparison == "!=";
  acceptsLess_ = isNegated || comparison.contains('<');
  acceptsGreater_ = isNegated || comparison.contains('>');
  acceptsEqual_ = !isNegated && comparison.contains('=');
  try {
    parseValue(operandText_, operandNumber_);
  } catch (const UsageError&) {
    operandNumber_.reset();
    if (acceptsLess_ != acceptsGreater_) {
      throw UsageError(fmt::format("--where: expected a number after {}, got '{}'", comparison,
                                   truncateForDisplay(operandText_)));
    }
  }
}

bool Filter::acceptsValue(const AttributeValue& value) const {
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr) {
    if (acceptsLess_ != acceptsGreater_) return false;
    return (std::get<std::string>(value) == operandText_) == acceptsEqual_;
  }
  if (!operandNumber_) return !acceptsEqual_;
  if (*number == *operandNumber_) return acceptsEqual_;
  return *number < *operandNumber_ ? acceptsLess_ : acceptsGreater_;
}

}  // namespace turf
