// Plays short matches between the active league members, and follows changes that other processes make.
#pragma once

#include "arena/match/match.hpp"
#include "arena/storage/store.hpp"

namespace turf {

struct ContinuousLeagueConfig {
  MatchConfig baseConfig;               // every match setting except the bots and the group count
  std::optional<int64_t> maxGameCount;  // rounded up to whole groups
  // Called at the start, and every few seconds while the stored results change.
  std::function<void()> publishStandings;
};

// Runs until SIGINT, SIGTERM or maxGameCount. Returns the number of games played.
int64_t playContinuousLeague(Store& store, const ContinuousLeagueConfig& config);

}  // namespace turf
