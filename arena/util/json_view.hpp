// Looks up members in JSON text without parsing the rest, which is many times faster than parseJson.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace turf {

// Refers to one value in a text that must outlive it. It does not validate: a lookup in invalid JSON is safe,
// but has an unspecified result.
class JsonView {
 public:
  JsonView() = default;
  explicit JsonView(std::string_view text);

  bool exists() const { return !suffix_.empty(); }
  bool isNull() const { return suffix_.starts_with("null"); }
  // The result does not exist unless this is an object with that key.
  JsonView findMember(std::string_view key) const;
  std::optional<double> toNumber() const;
  // Returns the content of a string, and the JSON text of any other value.
  std::string toText() const;

 private:
  std::string_view suffix_;  // from the value's first character to the end of the whole text
};

}  // namespace turf
