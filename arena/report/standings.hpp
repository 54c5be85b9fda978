// Text and JSON output of the ratings, the cross table and the run list.
#pragma once

#include "arena/storage/analysis.hpp"
#include "arena/util/json.hpp"

namespace turf {

// A cross table has columns for this many of the best bots.
constexpr size_t kMaxCrossTableColumns = 30;

// Returns the text that follows a retired bot's name, or an empty string.
std::string formatRetiredSuffix(const Standings::Row& row);
std::string formatStandings(const Standings& standings);
// Returns {"ratings": [...]}. Each entry's "against" object maps opponent names to results.
Json toJson(const Standings& standings);

std::string formatRuns(const std::vector<StoredRun>& runs);
Json toJson(const std::vector<StoredRun>& runs);

}  // namespace turf
