// The result of a match, either just played or loaded from a results file. arena/report formats it.
#pragma once

#include "arena/game/game_config.hpp"
#include "arena/match/match_statistics.hpp"
#include "arena/match/sequential_test.hpp"

namespace turf {

struct MatchSummary {
  // botNames and botSpecs are indexed by side.
  MatchSummary(std::vector<std::string> botNames, std::vector<std::string> botSpecs, GameConfig config,
               const Matchup& matchup);

  void addGroup(const GroupResult& group);
  int getSeatCount() const { return gameConfig.referee.seatCount; }
  SprtResult getSprtResult() const { return test ? test->getResult() : SprtResult::kUndecided; }
  double computeGamesPerSecond() const {
    return elapsedSeconds > 0 ? static_cast<double>(playedGameCount) / elapsedSeconds : 0;
  }
  std::string formatReproductionCommand(const LostMap& lostMap) const {
    return buildReproductionCommand(sideSpecs, gameConfig, lostMap.seed, lostMap.worstRotation);
  }

  std::vector<std::string> sideNames;
  std::vector<std::string> sideSpecs;
  std::array<std::string, kRoleCount> names;  // by role; B's lists every opponent
  GameConfig gameConfig;
  std::optional<SequentialTest> test;
  MatchStatistics statistics;
  int64_t endGroupIndex = 0;    // last group index + 1; can exceed the group count in a shard
  int64_t playedGameCount = 0;  // excludes games loaded from a results file
  double elapsedSeconds = 0;
  int64_t runId = 0;  // ID in the results file; 0 if there is no file
  bool interrupted = false;
};

}  // namespace turf
