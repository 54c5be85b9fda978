// JSON output of a match result. docs/matches.md lists the keys.
#pragma once

#include "arena/match/summary.hpp"
#include "arena/util/json.hpp"

namespace turf {

Json toJson(const MatchSummary& summary);
// Returns an object with the keys `games`, `wins`, `draws`, `losses` and `score`.
Json toJson(const Outcomes& outcomes);
// Returns an object with the score and the Elo, and the ends of their intervals.
Json toJson(const EloEstimate& estimate);
Json toJson(const std::vector<BreakdownRow>& rows);
// Serializes a score or margin, without a decimal point if it is an integer.
Json toJsonScore(double score);
// Prints the summary as one line of JSON, or as text.
void printSummary(const MatchSummary& summary, bool asJson, bool includeBreakdown);

}  // namespace turf
