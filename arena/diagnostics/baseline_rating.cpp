#include "arena/diagnostics/baseline_rating.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "arena/agents/presets.hpp"
#include "arena/util/log.hpp"

namespace turf {
namespace {

struct RatingInterrupted {};

// The indexed bots and the pairing results to which their ratings are fitted.
class RatingTournament {
 public:
  static constexpr int kRatedBotIndex = 0;

  RatingTournament(const Bot& bot, MatchConfig baseConfig) : bots_{bot}, baseConfig_(std::move(baseConfig)) {}

  int findOrAddBot(const std::string& spec) {
    for (size_t index = kRatedBotIndex + 1; index < bots_.size(); ++index) {
      if (bots_[index].spec == spec) return static_cast<int>(index);
    }
    bots_.push_back(resolveBot(spec));
    return static_cast<int>(bots_.size()) - 1;
  }

  Outcomes playRatedMatch(const std::string& spec) {
    const MatchStatistics statistics = playPairing(kRatedBotIndex, findOrAddBot(spec));
    forfeitCount += statistics.getBotStatistics(kA).getForfeitCount();
    logInfo(
        fmt::format("{:.0f}% against {}", 100 * statistics.getOutcomes().computeEloEstimate().score, spec));
    return statistics.getOutcomes();
  }

  void playCalibrationMatch(const std::string& firstSpec, const std::string& secondSpec) {
    const int first = findOrAddBot(firstSpec);
    playPairing(first, findOrAddBot(secondSpec));
  }

  std::vector<Rating> computeRatings(const std::string& anchor) {
    const int anchorIndex = findOrAddBot(anchor);
    return fitRatings(static_cast<int>(bots_.size()), pairings_, anchorIndex);
  }

  int64_t forfeitCount = 0;

 private:
  MatchStatistics playPairing(int first, int second) {
    // Calibration matches use more pairs: built-in bots are fast, and their rating errors propagate to the
    // rated bot.
    constexpr int kCalibrationFactor = 2;
    MatchConfig match = baseConfig_;
    match.bots = {&bots_[first], &bots_[second]};
    if (first != kRatedBotIndex) match.groupCount *= kCalibrationFactor;
    const MatchSummary summary = playMatch(match);
    if (summary.interrupted) throw RatingInterrupted();
    pairings_.push_back({first, second, summary.statistics.getOutcomes().distinctGroupCounts});
    return summary.statistics;
  }

  std::vector<Bot> bots_;
  MatchConfig baseConfig_;
  std::vector<Pairing> pairings_;
};

void playBaselines(RatingTournament& tournament, BaselineRatingResult& result) {
  constexpr double kMinScoreToContinue = 0.1;
  result.baselines = {{"@random", {}, {}}, {"@greedy", {}, {}}};
  for (const Preset& level : getDifficultyPresets()) result.baselines.push_back({"@" + level.name, {}, {}});
  for (RatedOpponent& baseline : result.baselines) {
    baseline.outcomes = tournament.playRatedMatch(baseline.spec);
    if (baseline.outcomes.computeMoments().mean < kMinScoreToContinue) break;
  }
  for (size_t index = 1; index < result.baselines.size(); ++index)
    tournament.playCalibrationMatch(result.baselines[index].spec, result.baselines[index - 1].spec);
}

void playStylePresets(RatingTournament& tournament, BaselineRatingResult& result) {
  // Select the first difficulty level that the bot does not beat, where scores are most informative.
  size_t index = 0;
  const RatedOpponent* firstLevel =
      &result.baselines[result.baselines.size() - getDifficultyPresets().size()];
  while (index + 1 < getDifficultyPresets().size() &&
         firstLevel[index].outcomes.getWinCount() > firstLevel[index].outcomes.getLossCount())
    ++index;
  for (const Preset& stylePreset : getStylePresets()) {
    const std::string spec = "@" + stylePreset.name + ":level=" + getDifficultyPresets()[index].name;
    result.styles.push_back({spec, {}, tournament.playRatedMatch(spec)});
    // A style preset is weaker than its difficulty level, so calibrate it against the next lower baseline.
    tournament.playCalibrationMatch(spec, firstLevel[index > 0 ? index - 1 : 0].spec);
  }
}

}  // namespace

const RatedOpponent* BaselineRatingResult::findLowerBaseline() const {
  const auto found =
      std::find_if(baselines.rbegin(), baselines.rend(),
                   [this](const RatedOpponent& baseline) { return baseline.rating.elo <= rating.elo; });
  return found == baselines.rend() ? nullptr : &*found;
}

const RatedOpponent& BaselineRatingResult::findWorstMatchup() const {
  // Order by score minus expectedScore, then by mean margin. A saturated score (0 or 1) counts as no
  // difference.
  const auto getMatchupKey = [](const RatedOpponent& style) {
    const double score = style.outcomes.computeMoments().mean;
    return std::pair(score == 0 || score == 1 ? 0 : score - style.expectedScore,
                     style.outcomes.computeMeanMargin());
  };
  return *std::min_element(styles.begin(), styles.end(),
                           [&](const RatedOpponent& left, const RatedOpponent& right) {
                             return getMatchupKey(left) < getMatchupKey(right);
                           });
}

std::optional<BaselineRatingResult> rateAgainstBaselines(const Bot& bot, const MatchConfig& baseConfig) {
  RatingTournament tournament(bot, baseConfig);
  BaselineRatingResult result;
  try {
    playBaselines(tournament, result);
    playStylePresets(tournament, result);
  } catch (const RatingInterrupted&) {
    return std::nullopt;
  }
  const std::vector<Rating> ratings = tournament.computeRatings(result.baselines.back().spec);
  result.rating = ratings[RatingTournament::kRatedBotIndex];
  result.forfeitCount = tournament.forfeitCount;
  for (std::vector<RatedOpponent>* group : {&result.baselines, &result.styles}) {
    for (RatedOpponent& opponent : *group) {
      opponent.rating = ratings[tournament.findOrAddBot(opponent.spec)];
      opponent.expectedScore = convertEloToScore(result.rating.elo - opponent.rating.elo);
    }
  }
  return result;
}

}  // namespace turf
