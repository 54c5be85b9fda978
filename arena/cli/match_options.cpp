#include "arena/cli/match_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>

#include "arena/storage/league_members.hpp"
#include "arena/storage/run_recorder.hpp"
#include "arena/text/strings.hpp"
#include "arena/util/input_file.hpp"
#include "arena/util/log.hpp"
#include "maps/map_file.hpp"

namespace turf {

void GameOptions::declareOptions(Options& options, const std::string& seedHelp) {
  constexpr double kMinTimeScale = 0.001;
  constexpr double kMaxTimeScale = 1e6;
  constexpr double kMaxMemoryMegabytes = 1e7;
  options.addOption("seed", seed, "S", seedHelp);
  options.addOption("map", mapFile, "FILE", "play the maps in FILE instead of generated maps");
  options.addOption("league", league, "N", "the contest's league: 1 has only small maps")
      .setChoices({"1", "3"});
  options.addOption("time-scale", limits.timeScale, "X", "multiplier for the 1,000 ms and 50 ms timeouts")
      .setRange(kMinTimeScale, kMaxTimeScale);
  options.addOption("memory", limits.memoryMegabytes, "MB", "memory limit for a bot's process group")
      .setRange(1, kMaxMemoryMegabytes)
      .setTypedFlag(isMemoryTyped);
  options.addExclusion("map", {"seed", "league"}, "it selects generated maps");
}

GameConfig GameOptions::createGameConfig(int64_t defaultSeed) const {
  GameConfig config{{}, limits};
  if (mapFile.empty()) {
    config.mapSource.firstSeed = seed.value_or(defaultSeed);
    config.mapSource.league = static_cast<League>(league);
  } else {
    config.mapSource.filePath = mapFile;
    config.mapSource.maps = parseMaps(readInputFile(mapFile, kMaxMapFileMegabytes), mapFile);
  }
  return config;
}

void GameOptions::checkMemoryApplies(const std::vector<std::string>& specs) const {
  if (isMemoryTyped &&
      std::ranges::all_of(specs, [](const std::string& spec) { return spec.starts_with('@'); }))
    throw UsageError("--memory limits only bots that run as processes, and all of these are built in");
}

void SprtOptions::declareOptions(Options& options) {
  constexpr double kMinErrorRate = 1e-6;
  constexpr double kMaxErrorRate = 0.49;
  options.addOption("sprt", bounds, "E0,E1",
                    "run an SPRT of H0: Elo difference = E0 against H1: E1, and stop at a decision");
  options.addOption("sprt-model", model, "MODEL", "the Elo model of the --sprt bounds")
      .setChoices({"logistic", "normalised", "normalized"});
  options.addOption("alpha", alpha, "P", "type I error rate: probability of accepting H1 when H0 is true")
      .setRange(kMinErrorRate, kMaxErrorRate);
  options.addOption("beta", beta, "P", "type II error rate: probability of accepting H0 when H1 is true")
      .setRange(kMinErrorRate, kMaxErrorRate);
  for (const char* name : {"sprt-model", "alpha", "beta"}) options.addRequirement(name, {"sprt"});
}

std::optional<Sprt> SprtOptions::createSprt() const {
  constexpr double kMaxLogisticElo = 1000;
  constexpr double kMaxNormalizedElo = 200;
  if (!bounds) return std::nullopt;
  Sprt config{0, 0, parseEloModel(model), alpha, beta};
  const std::vector<std::string_view> fields = splitString(*bounds, ',');
  if (fields.size() != 2) {
    throw UsageError(fmt::format("--sprt: expected two numbers E0,E1 such as 0,5, got \"{}\"", *bounds));
  }
  parseValue(std::string(boost::trim_copy(fields[0])), config.elo0);
  parseValue(std::string(boost::trim_copy(fields[1])), config.elo1);
  const double maxElo = config.model == EloModel::kLogistic ? kMaxLogisticElo : kMaxNormalizedElo;
  if (config.elo0 >= config.elo1 || config.elo0 < -maxElo || config.elo1 > maxElo) {
    throw UsageError(fmt::format("--sprt: expected -{0} <= E0 < E1 <= {0}, got \"{1}\"", maxElo, *bounds));
  }
  return config;
}

void MatchOptions::declareOptions(Options& options, const std::string& gamesHelp) {
  constexpr double kMaxGameCount = 1e12;
  constexpr double kMaxJobs = 1024;
  options.addOption("games,n", gameCount, "N", gamesHelp).setRange(1, kMaxGameCount);
  gameOptions.declareOptions(options,
                             defaultSeed == getReferenceSeed(0)
                                 ? "play the seeds S, S+1, ... instead of the reference set"
                                 : fmt::format("play the seeds S, S+1, ... (default {})", defaultSeed));
  if (allowsReferee) refereeOptions.declareOptions(options);
  options.addOption("jobs,j", jobCount, "J", "number of concurrent games").setRange(1, kMaxJobs);
  options.addOption("db", resultsFile, "FILE", "store results in this SQLite file, and skip stored games");
  options.addFlag("json", jsonOutput, "print one JSON object");
}

MatchConfig MatchOptions::createMatchConfig(int64_t defaultGameCount) const {
  registerLeagueMembers(resultsFile);
  MatchConfig config;
  config.gameConfig = gameOptions.createGameConfig(defaultSeed);
  refereeOptions.configureMatch(config, resultsFile);
  config.groupCount =
      computeGroupCount(gameCount.value_or(defaultGameCount), config.gameConfig.referee.seatCount);
  config.jobCount = jobCount;

  return config;
}

std::unique_ptr<Store> MatchOptions::openStore(MatchConfig& config) const {
  if (resultsFile.empty()) return nullptr;
  auto store = std::make_unique<Store>(resultsFile, Store::OpenMode::kCreateIfMissing);
  attachStore(config, *store);
  return store;
}

void declareShardOption(Options& options, std::optional<Shard>& shard) {
  options.addOption("shard", shard, "K/N",
                    "play shard K of N (1-based); combine the shards with `turf merge`");
}

void parseValue(const std::string& text, Shard& shard) {
  const std::vector<std::string_view> fields = splitString(text, '/');
  const std::string message = fmt::format("expected K/N with 1 <= K <= N, got \"{}\"", text);
  if (fields.size() != 2) throw UsageError(message);
  parseValue(std::string(fields[0]), shard.index);
  parseValue(std::string(fields[1]), shard.count);
  if (shard.index < 1 || shard.index > shard.count) throw UsageError(message);
  --shard.index;
}

int64_t computeGroupCount(int64_t gameCount, int seatCount) {
  const int64_t groupCount = (gameCount + seatCount - 1) / seatCount;
  if (gameCount % seatCount != 0)
    logInfo(fmt::format("rounding {} games up to {}, to play each seed from every seat", gameCount,
                        groupCount * seatCount));
  return groupCount;
}

}  // namespace turf
