// Rates a bot against the built-in baselines. The baseline ratings are fitted to games of the same run, so
// they cannot become stale.
#pragma once

#include "arena/match/match.hpp"
#include "arena/stats/ratings.hpp"

namespace turf {

struct RatedOpponent {
  std::string spec;
  Rating rating{};
  Outcomes outcomes;         // from the rated bot's perspective; empty for an unplayed baseline
  double expectedScore = 0;  // the score that the two ratings predict
};

struct BaselineRatingResult {
  Rating rating{};  // the strongest baseline is the anchor, at 0 Elo
  std::vector<RatedOpponent> baselines;
  std::vector<RatedOpponent> styles;
  int64_t forfeitCount = 0;

  // Returns the last entry of baselines whose rating is at most the bot's, or nullptr if there is none.
  const RatedOpponent* findLowerBaseline() const;
  // Returns the entry of styles against which the bot's score is furthest below expectedScore.
  const RatedOpponent& findWorstMatchup() const;
};

// Plays the baselines in order of strength until bot scores below 10%, then each style preset at the first
// difficulty level that bot does not beat. baseConfig supplies every match setting except the bots. Returns
// nullopt if interrupted.
std::optional<BaselineRatingResult> rateAgainstBaselines(const Bot& bot, const MatchConfig& baseConfig);

}  // namespace turf
