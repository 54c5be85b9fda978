// A condition on one variable of a game, such as "width>=20".
#pragma once

#include <optional>
#include <string>

#include "arena/game/game_result.hpp"

namespace turf {

class Filter {
 public:
  // Throws UsageError unless `text` is a name, one of < <= = == != >= >, and a value.
  explicit Filter(const std::string& text);

  const std::string& getVariableName() const { return variableName_; }
  bool acceptsValue(const AttributeValue& value) const;

 private:
  std::string variableName_;
  std::string operandText_;
  std::optional<double> operandNumber_;
  bool acceptsLess_ = false;
  bool acceptsEqual_ = false;
  bool acceptsGreater_ = false;
};

}  // namespace turf
