// Spelling suggestions by Levenshtein distance.
#pragma once

#include <string>
#include <vector>

namespace turf {

// `names` is not empty.
std::string findNearestName(const std::string& unknownName, const std::vector<std::string>& names);
// Returns the error message suffix "; did you mean NAME?", or an empty string if no name is close.
std::string formatSuggestion(const std::string& unknownName, const std::vector<std::string>& names);

}  // namespace turf
