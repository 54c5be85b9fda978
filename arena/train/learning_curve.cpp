#include "arena/train/learning_curve.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/match/match.hpp"
#include "arena/players/builtin_player.hpp"
#include "arena/train/policy_agent.hpp"
#include "arena/util/json.hpp"
#include "arena/util/progress.hpp"

namespace turf {
namespace {

constexpr int kCurveVersion = 1;
// The curve is used for model selection, so its map seeds are disjoint from the reference set.
constexpr int64_t kFirstEvaluationSeed = 8000000;

Bot createPolicyBot(const WeightBytes& weights) {
  const BuiltinBot bot = {createPolicyFactory(weights), {0, 1}};
  return {"the network", "",
          [bot](const PlayerContext& playerContext) { return createBuiltinPlayer(bot, playerContext); },
          nullptr};
}

}  // namespace

std::string evaluateCheckpoint(Checkpoint& checkpoint, const IterationMetrics& metrics,
                               const EvaluationConfig& evaluationConfig) {
  constexpr double kPercent = 100;
  const double decisionCount = std::max(1.0, metrics.loss.decisionCount);
  const double entropy = metrics.loss.entropy / decisionCount;
  const double klDivergence = metrics.loss.klDivergence / decisionCount;
  const double meanTurnCount =
      static_cast<double>(metrics.turnCount) / std::max(1.0, static_cast<double>(metrics.gameCount));
  Json point = {{"version", kCurveVersion},
                {"rounds", checkpoint.iterationCount},
                {"samples", checkpoint.sampleCount},
                {"seconds", checkpoint.elapsedSeconds},
                {"entropy", entropy},
                {"divergence", klDivergence},
                {"turns", meanTurnCount},
                {"ratings", Json::array()}};
  std::string line = fmt::format("{}: {} positions, {:.0f}/s; entropy {:.2f}, KL {:.4f}, {:.0f} turns",
                                 formatDuration(checkpoint.elapsedSeconds), checkpoint.sampleCount,
                                 static_cast<double>(checkpoint.sampleCount) / checkpoint.elapsedSeconds,
                                 entropy, klDivergence, meanTurnCount);

  const Bot learner = createPolicyBot(exportNetwork(checkpoint));
  MatchConfig matchConfig;
  matchConfig.gameConfig.mapSource.firstSeed = kFirstEvaluationSeed;
  matchConfig.groupCount = evaluationConfig.gameCount / kSeatCount;
  matchConfig.jobCount = evaluationConfig.threadCount;
  matchConfig.observers = evaluationConfig.observers;
  for (const Bot& opponent : evaluationConfig.opponents) {
    matchConfig.bots = {&learner, &opponent};
    const MatchSummary summary = playMatch(matchConfig);
    if (summary.interrupted) return line;
    const Outcomes& outcomes = summary.statistics.getOutcomes();
    const EloEstimate estimate = outcomes.computeEloEstimate();
    point["ratings"].push_back({{"opponent", opponent.name},
                                {"games", outcomes.getGameCount()},
                                {"score", estimate.score},
                                {"elo", estimate.elo},
                                {"elo_error", estimate.error},
                                {"margin", outcomes.computeMeanMargin()}});
    line += fmt::format("; {:.1f}% ({:+.1f} tiles) against {}", kPercent * estimate.score,
                        outcomes.computeMeanMargin(), opponent.name);
  }
  checkpoint.learningCurve.push_back(formatJson(point));
  return line;
}

}  // namespace turf
