#include "arena/util/json_view.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "arena/util/json.hpp"

namespace turf {
namespace {

// Removes leading whitespace, commas and colons.
void skipJsonSeparators(std::string_view& text) {
  while (!text.empty() && (text.front() == ',' || text.front() == ':' || text.front() <= ' '))
    text.remove_prefix(1);
}

// Returns the index after the quote that closes the string at `index`.
size_t findJsonStringEnd(std::string_view text, size_t index) {
  for (++index; index < text.size() && text[index] != '"'; ++index) {
    if (text[index] == '\\') ++index;
  }
  return std::min(index + 1, text.size());
}

// Removes the value at the start of `text`, and returns it.
std::string_view consumeJsonValue(std::string_view& text) {
  size_t index = 0;
  for (int depth = 0; index < text.size();) {
    const char character = text[index];
    const bool isCloser = character == '}' || character == ']';
    if (depth == 0 && (isCloser || character == ',' || character == ':' || character <= ' ')) break;
    if (isCloser) --depth;
    if (character == '{' || character == '[') ++depth;
    index = character == '"' ? findJsonStringEnd(text, index) : index + 1;
  }
  const std::string_view value = text.substr(0, index);
  text.remove_prefix(index);
  return value;
}

std::string decodeJsonString(std::string_view literal) {
  return parseJson(literal, "a JSON string").get<std::string>();
}

}  // namespace

JsonView::JsonView(std::string_view text) : suffix_(text) { skipJsonSeparators(suffix_); }

JsonView JsonView::findMember(std::string_view key) const {
  if (!suffix_.starts_with('{')) return {};
  std::string_view rest = suffix_.substr(1);
  for (skipJsonSeparators(rest); rest.starts_with('"'); skipJsonSeparators(rest)) {
    const std::string_view literal = rest.substr(0, findJsonStringEnd(rest, 0));
    rest.remove_prefix(literal.size());
    // Escape sequences make a literal longer than its content and its two quotes.
    const bool isEscaped = literal.size() >= key.size() + 2 && std::ranges::contains(literal, '\\');
    if (isEscaped ? decodeJsonString(literal) == key : literal.substr(1, literal.size() - 2) == key)
      return JsonView(rest);
    skipJsonSeparators(rest);
    consumeJsonValue(rest);
  }
  return {};
}

std::optional<double> JsonView::toNumber() const {
  double number = 0;
  if (std::from_chars(suffix_.begin(), suffix_.end(), number).ec != std::errc()) return std::nullopt;
  return number;
}

std::string JsonView::toText() const {
  std::string_view rest = suffix_;
  const std::string_view value = consumeJsonValue(rest);
  if (!value.starts_with('"')) return std::string(value);
  return value.contains('\\') ? decodeJsonString(value) : std::string(value.substr(1, value.size() - 2));
}

}  // namespace turf
