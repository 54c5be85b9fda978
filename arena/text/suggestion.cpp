#include "arena/text/suggestion.hpp"

#include <algorithm>
#include <numeric>

namespace turf {
namespace {

size_t computeEditDistance(const std::string& from, const std::string& to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char character : from) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column < row.size(); ++column) {
      const size_t substitutionCost = diagonal + (character == to[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({substitutionCost, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

// An abbreviation counts as one edit.
size_t computeNameDistance(const std::string& unknownName, const std::string& name) {
  return name.starts_with(unknownName) && name != unknownName ? 1 : computeEditDistance(unknownName, name);
}

}  // namespace

std::string findNearestName(const std::string& unknownName, const std::vector<std::string>& names) {
  return *std::ranges::min_element(
      names, {}, [&unknownName](const std::string& name) { return computeNameDistance(unknownName, name); });
}

std::string formatSuggestion(const std::string& unknownName, const std::vector<std::string>& names) {
  constexpr size_t kMaxEditDistance = 2;
  if (names.empty()) return "";
  const std::string name = findNearestName(unknownName, names);
  return computeNameDistance(unknownName, name) <= kMaxEditDistance ? "; did you mean " + name + "?" : "";
}

}  // namespace turf
