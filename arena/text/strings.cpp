#include "arena/text/strings.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <cctype>

namespace turf {

bool matchesAny(std::string_view text, std::initializer_list<std::string_view> choices) {
  // A plain loop: this is the bundler's hottest function, also in unoptimized builds.
  for (const std::string_view& choice : choices) {
    if (choice.size() == text.size() && choice == text) return true;
  }
  return false;
}

std::vector<std::string_view> splitString(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  return boost::split(parts, text, [separator](char character) { return character == separator; });
}

std::string replaceControlCharacters(std::string_view text) {
  std::string sanitized(text);
  const auto isControl = [](unsigned char character) { return std::iscntrl(character) != 0; };
  std::replace_if(sanitized.begin(), sanitized.end(), isControl, '?');
  return sanitized;
}

std::string truncateForDisplay(std::string_view text) {
  constexpr size_t kKeptLength = 60;  // at each end, since long names often differ only in their last part
  constexpr int kUtf8TagMask = 0xC0;
  constexpr int kUtf8ContinuationTag = 0x80;
  if (text.size() <= 2 * kKeptLength) return replaceControlCharacters(text);
  const auto isContinuation = [text](size_t index) {
    return (text[index] & kUtf8TagMask) == kUtf8ContinuationTag;
  };
  size_t prefixEnd = kKeptLength;
  size_t suffixStart = text.size() - kKeptLength;
  while (prefixEnd > 0 && isContinuation(prefixEnd)) --prefixEnd;
  while (suffixStart < text.size() && isContinuation(suffixStart)) ++suffixStart;
  return replaceControlCharacters(text.substr(0, prefixEnd)) + "..." +
         replaceControlCharacters(text.substr(suffixStart));
}

}  // namespace turf
