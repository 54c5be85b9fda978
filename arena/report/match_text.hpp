// Plain text and Markdown output of a match result.
#pragma once

#include <string>

#include "arena/match/regression.hpp"
#include "arena/match/summary.hpp"
#include "arena/stats/ratings.hpp"
#include "arena/text/text_table.hpp"

namespace turf {

TextTable buildBreakdownTable(const std::vector<BreakdownRow>& rows);
std::string formatSummary(const MatchSummary& summary, bool includeBreakdown);
// Shows breakdownRows in place of the summary's own. Without rows, it omits the worst maps too.
std::string formatSummary(const MatchSummary& summary, const std::vector<BreakdownRow>& breakdownRows);
// Formats the same statistics for a pull request comment, with the breakdown in a <details> element.
std::string formatMarkdown(const MatchSummary& summary);
// Formats the Elo estimate, and the LLR if there is an SPRT, for the progress bar.
std::string formatProgress(const MatchSummary& summary);
// Formats the forfeit's bot, reason, map, seat and turn.
std::string describeForfeit(const MatchSummary& summary, const Forfeit& forfeit);

std::string describeRegression(const MatchSummary& summary, RegressionVerdict verdict);

// "+12.5 ± 8.1" if that gives both ends of the interval, and otherwise "+320.7 (+175.2 to +928.0)".
std::string formatElo(const EloEstimate& estimate);
std::string formatElo(const Rating& rating);
// The ends of the 95% interval of the score, such as "73.3% to 99.5%".
std::string formatScoreInterval(const EloEstimate& estimate);
// Example outputs: "+12.5 ± 8.1" and "51.8%".
std::string formatElo(double elo, double error);
std::string formatPercent(double fraction);

}  // namespace turf
