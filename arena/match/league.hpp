// Round-robin and gauntlet tournaments. Games that are already in the MatchHistory are not replayed.
#pragma once

#include "arena/match/match.hpp"

namespace turf {

using LeagueCallback = std::function<void(const MatchSummary& summary, size_t matchIndex, size_t matchCount)>;

// baseConfig supplies every match setting except the bots. Each of the first
// challengerCount bots plays every other bot: bots.size() gives a round robin, and 1 gives a gauntlet.
// Returns the number of games played. Returns early on SIGINT.
int64_t playLeague(std::vector<Bot> bots, size_t challengerCount, const MatchConfig& baseConfig,
                   const LeagueCallback& handleMatchResult);

}  // namespace turf
