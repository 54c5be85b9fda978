// Observers that show a match to the user, or save its replays.
#pragma once

#include "arena/match/match.hpp"

namespace turf {

// Draws a progress bar with the Elo estimate, and logs the first forfeits of each match.
std::vector<std::shared_ptr<MatchObserver>> createTerminalObservers();
// Saves every game's replay in `directory`. A stored game cannot be saved, so the match throws UsageError if
// the directory lacks the replay of one.
std::shared_ptr<MatchObserver> createReplayWriter(std::string directory);

// Returns a name such as "seed-17-seat-0-5f3a91c2.json". The last part is from gameHash, so that different
// games get different names.
std::string formatReplayFileName(const MapSource& mapSource, int64_t groupIndex, int seat, uint64_t gameHash);

}  // namespace turf
