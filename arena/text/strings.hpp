// String utilities.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace turf {

bool matchesAny(std::string_view text, std::initializer_list<std::string_view> choices);
// Keeps empty parts, so the result has at least one element.
std::vector<std::string_view> splitString(std::string_view text, char separator);
// Replaces control characters with '?', to display untrusted text on one line.
std::string replaceControlCharacters(std::string_view text);
// Like replaceControlCharacters, but truncates long text and appends "...".
std::string truncateForDisplay(std::string_view text);

}  // namespace turf
