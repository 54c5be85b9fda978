#include "arena/tune/tuner.hpp"

#include <fmt/core.h>

#include "arena/match/scheduler.hpp"
#include "arena/players/digest.hpp"
#include "arena/process/interruption.hpp"
#include "arena/storage/bot_files.hpp"
#include "arena/storage/run_recorder.hpp"
#include "arena/util/log.hpp"
#include "arena/util/progress.hpp"
#include "maps/map_file.hpp"

namespace turf {
namespace {

using Clock = std::chrono::steady_clock;

std::string computeTuningDigest(const TunableBot& tunable, const TuningConfig& config,
                                const Bot& initialBot) {
  const auto& [mapSource, limits, referee] = config.baseConfig.gameConfig;
  std::vector<std::string> parts = {
      initialBot.computeDigest(),
      fmt::format("{} {} {} {} {} {} {} {}", mapSource.firstSeed, static_cast<int>(mapSource.league),
                  limits.timeScale, limits.memoryMegabytes, config.spsa.groupCount,
                  config.spsa.perturbationSize, config.spsa.learningRate, config.batchGroupCount)};
  if (!referee.isBuiltin()) parts.push_back(fmt::format("{} {}", referee.digest, referee.seatCount));
  for (const Bot& opponent : config.opponents) parts.push_back(opponent.computeDigest());
  for (const State& map : mapSource.maps) parts.push_back(formatMap(map));
  for (const ParameterInfo& parameter : tunable.getParameters()) {
    parts.push_back(fmt::format("{} {} {} {}", parameter.name, static_cast<int>(parameter.type),
                                parameter.minimum, parameter.maximum));
  }
  return computeDigest(parts);
}

Spsa createSpsa(const TunableBot& tunable, const SpsaSettings& settings) {
  std::vector<SpsaBounds> bounds;
  for (const ParameterInfo& parameter : tunable.getParameters()) {
    bounds.push_back({parameter.minimum, parameter.maximum, parameter.type != ParameterType::kFloat});
  }
  return {bounds, settings};
}

class Tuner {
 public:
  Tuner(const TunableBot& tunable, const TuningConfig& config, Store& store)
      : tunable_(tunable),
        config_(config),
        store_(store),
        spsa_(createSpsa(tunable, config.spsa)),
        initialBot_(resolveBot(tunable.formatSpec(tunable.getInitialValues()))) {
    tuning_.botSpec = tunable.getBotSpec();
    tuning_.plannedGroupCount = config.spsa.groupCount;
    tuning_.gamesPerGroup = getSeatCount() * getGroupsPerTrial();
    tuning_.parameters = tunable.getParameters();
    std::vector<const Bot*> bots = {&initialBot_};
    for (const Bot& opponent : config.opponents) bots.push_back(&opponent);
    identifyStoredBots(store, bots);
    tuning_ = openTuning(store, computeTuningDigest(tunable, config, initialBot_), tuning_);
  }

  TuningResult runTuning() {
    runIterations();
    if (isInterrupted()) return {tuning_, std::nullopt};
    std::vector<Spsa::Values> trajectory;
    trajectory.reserve(tuning_.trajectory.size());
    for (const TuningPoint& point : tuning_.trajectory) trajectory.push_back(point.values);
    tuning_.tunedValues = spsa_.computeTailAverage(trajectory);
    Bot tunedBot = resolveBot(tunable_.formatSpec(tuning_.tunedValues));
    tunedBot.name = fmt::format("tuning {} result", tuning_.id);
    initialBot_.name = fmt::format("tuning {} start", tuning_.id);
    if (!playPoolMatches(tunedBot)) return {tuning_, std::nullopt};
    const MatchSummary confirmation = playHeldOutMatch(tunedBot, initialBot_, config_.confirmationGroupCount);
    if (!confirmation.interrupted) tuning_.confirmationRunId = confirmation.runId;
    saveTuningResult(store_, tuning_);
    return {tuning_, confirmation, loadPoolComparison(store_, tuning_.id)};
  }

 private:
  int getSeatCount() const { return config_.baseConfig.gameConfig.referee.seatCount; }
  int getGroupsPerTrial() const { return config_.opponents.empty() ? 1 : 2; }

  void runIterations() {
    constexpr std::chrono::milliseconds kSaveInterval(500);
    const InterruptionScope interruptionScope;
    TuningPoint point =
        tuning_.trajectory.empty() ? TuningPoint{0, tunable_.getInitialValues()} : tuning_.trajectory.back();
    ProgressBar progressBar(tuning_.gamesPerGroup * config_.spsa.groupCount, "games",
                            tuning_.gamesPerGroup * point.groupCount);
    std::vector<TuningPoint> unsavedPoints;
    Clock::time_point lastSaveTime = Clock::now();
    while (point.groupCount < config_.spsa.groupCount) {
      point = playBatch(point, progressBar);
      if (isInterrupted()) break;
      tuning_.trajectory.push_back(point);
      unsavedPoints.push_back(point);
      if (Clock::now() - lastSaveTime < kSaveInterval) continue;
      addTuningPoints(store_, tuning_.id, std::exchange(unsavedPoints, {}));
      lastSaveTime = Clock::now();
    }
    addTuningPoints(store_, tuning_.id, unsavedPoints);
    if (forfeitCount_ > 0)
      logWarning(fmt::format("{} forfeits were scored as losses during tuning", forfeitCount_));
  }

  TuningPoint playBatch(const TuningPoint& startPoint, ProgressBar& progressBar) {
    const int64_t endGroupIndex =
        std::min(startPoint.groupCount + config_.batchGroupCount, config_.spsa.groupCount);
    TuningPoint endPoint = startPoint;
    // The scheduler's index counts groups. Against a pool, a trial has one for `plus`, then one for `minus`.
    const int groupsPerTrial = getGroupsPerTrial();
    int64_t nextIndex = startPoint.groupCount * groupsPerTrial;
    SchedulerCallbacks callbacks;
    callbacks.claimNextGroupIndex = [&] {
      return nextIndex < endGroupIndex * groupsPerTrial ? std::optional(nextIndex++) : std::nullopt;
    };
    callbacks.playGroup = [&](GameRunner& runner, int64_t index) {
      const int64_t trialIndex = index / groupsPerTrial;
      const Spsa::Trial trial = spsa_.createTrial(startPoint.values, trialIndex);
      const std::vector<Bot>& pool = config_.opponents;
      const Bot bot = resolveBot(tunable_.formatSpec(index % groupsPerTrial == 0 ? trial.plus : trial.minus));
      const Bot opponent =
          pool.empty() ? resolveBot(tunable_.formatSpec(trial.minus)) : pool[trialIndex % pool.size()];
      return runner.playGroup(createLineup(bot, opponent, getSeatCount()), trialIndex, nullptr);
    };
    std::vector<double> scores;
    callbacks.consumeResult = [&](const GroupResult& group) {
      recordForfeits(group);
      scores.push_back(computeGroupScore(group));
      if (std::ssize(scores) < groupsPerTrial) return true;
      const double minusScore = config_.opponents.empty() ? 1 - scores.front() : scores.back();
      spsa_.applyUpdate(endPoint.values, spsa_.createTrial(startPoint.values, group.index),
                        2 * (scores.front() - minusScore));
      scores.clear();
      progressBar.updateProgress(tuning_.gamesPerGroup * ++endPoint.groupCount);
      return true;
    };
    const MatchConfig& baseConfig = config_.baseConfig;
    runScheduler(callbacks, baseConfig.createRunner, baseConfig.gameConfig,
                 std::min(baseConfig.jobCount, config_.batchGroupCount * groupsPerTrial));
    return endPoint;
  }

  void recordForfeits(const GroupResult& group) {
    for (const Forfeit& forfeit : listForfeits(group)) {
      if (forfeitCount_++ > 0) continue;
      logWarning(fmt::format("forfeit on seed {}, seat {}, turn {}: {}: {}", forfeit.seed, forfeit.seat,
                             forfeit.turn, toString(forfeit.reason), forfeit.detail));
    }
  }

  // Returns false if it is interrupted.
  bool playPoolMatches(const Bot& tunedBot) {
    std::vector<PoolOpponent> runs;
    for (const Bot& opponent : config_.opponents) {
      const int64_t groupCount = 1 + (config_.confirmationGroupCount - 1) / std::ssize(config_.opponents);
      runs.push_back({opponent.spec, playHeldOutMatch(tunedBot, opponent, groupCount).runId,
                      playHeldOutMatch(initialBot_, opponent, groupCount).runId});
      if (isInterrupted()) return false;
    }
    savePoolRuns(store_, tuning_.id, runs);
    return true;
  }

  MatchSummary playHeldOutMatch(const Bot& botA, const Bot& botB, int64_t groupCount) {
    MatchConfig matchConfig = config_.baseConfig;
    matchConfig.bots = createLineup(botA, botB, getSeatCount());
    MapSource& mapSource = matchConfig.gameConfig.mapSource;
    if (mapSource.isGenerated()) {
      mapSource.firstSeed = mapSource.getMapId(config_.spsa.groupCount);
    } else {
      // The tuning cycles through the file's maps, so use generated maps as the held-out set.
      mapSource = MapSource();
    }
    matchConfig.groupCount = groupCount;
    attachStore(matchConfig, store_);
    return playMatch(matchConfig);
  }

  const TunableBot& tunable_;
  const TuningConfig& config_;
  Store& store_;
  Spsa spsa_;
  Bot initialBot_;
  StoredTuning tuning_;
  int64_t forfeitCount_ = 0;
};

}  // namespace

TuningResult tuneParameters(const TunableBot& tunable, const TuningConfig& config, Store& store) {
  return Tuner(tunable, config, store).runTuning();
}

bool TuningResult::isConfirmed() const {
  if (!confirmation || confirmation->interrupted) return false;
  return poolComparison ? poolComparison->isImprovement() : isImprovementConfirmed(*confirmation);
}

bool isImprovementConfirmed(const MatchSummary& confirmation) {
  const EloEstimate estimate = confirmation.statistics.getOutcomes().computeEloEstimate();
  return !confirmation.interrupted && estimate.lowerElo > 0;
}

}  // namespace turf
