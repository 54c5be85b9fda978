// Options shared by the commands that play games. To override a default, set the member before calling
// declareOptions.
#pragma once

#include <optional>

#include "arena/cli/options.hpp"
#include "arena/cli/referee_options.hpp"
#include "arena/match/match.hpp"
#include "arena/process/cores.hpp"

namespace turf {

class Store;

// --seed, --map, --league, --time-scale and --memory.
struct GameOptions {
  void declareOptions(Options& options, const std::string& seedHelp);
  GameConfig createGameConfig(int64_t defaultSeed = getReferenceSeed(0)) const;
  // Throws UsageError if --memory was typed, and none of the resolved `specs` runs as a process.
  void checkMemoryApplies(const std::vector<std::string>& specs) const;

  std::optional<int64_t> seed;
  std::string mapFile;
  int league = static_cast<int>(League::kFull);
  ResourceLimits limits;
  bool isMemoryTyped = false;
};

// --sprt and its settings.
struct SprtOptions {
  void declareOptions(Options& options);
  std::optional<Sprt> createSprt() const;

  std::optional<std::string> bounds;
  std::string model = "logistic";
  double alpha = kDefaultErrorRate;
  double beta = kDefaultErrorRate;
};

// --games, --jobs, --db, --json, the GameOptions and the RefereeOptions.
struct MatchOptions {
  void declareOptions(Options& options, const std::string& gamesHelp);
  // The caller sets the bots, and adds observers.
  MatchConfig createMatchConfig(int64_t defaultGameCount) const;
  // Opens --db and attaches it to `config`. Returns nullptr without --db.
  std::unique_ptr<Store> openStore(MatchConfig& config) const;

  std::optional<int64_t> gameCount;
  int64_t defaultSeed = getReferenceSeed(0);
  int jobCount = getAvailableCoreCount();
  std::string resultsFile;
  bool jsonOutput = false;
  GameOptions gameOptions;
  bool allowsReferee = true;
  RefereeOptions refereeOptions;
};

// The default game limit of an SPRT: one pair for each map of the reference set.
constexpr int64_t kMaxSprtGameCount = int64_t{kSeatCount} * kReferenceMapCount;

// --shard K/N.
void declareShardOption(Options& options, std::optional<Shard>& shard);
void parseValue(const std::string& text, Shard& shard);
int64_t computeGroupCount(int64_t gameCount, int seatCount);

}  // namespace turf
