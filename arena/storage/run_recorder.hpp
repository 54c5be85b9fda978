// Connects matches to a results file.
#pragma once

#include "arena/match/match.hpp"
#include "arena/storage/replays.hpp"

namespace turf {

// Makes every match of `config` resume from `store`, and adds an observer that stores its groups and each
// bot's maxLossCount worst losses. `store` must outlive those matches, which must not run concurrently.
void attachStore(MatchConfig& config, Store& store, size_t maxLossCount = kMaxStoredLosses);

}  // namespace turf
