#include "arena/match/league.hpp"

#include <fmt/core.h>

#include <map>

#include "arena/process/interruption.hpp"

namespace turf {
namespace {

// Memoizes each bot's digest, so its files are hashed once and not once per match. Throws on duplicate bots.
void cacheDigests(std::vector<Bot>& bots) {
  std::map<std::string, std::string> namesByDigest;
  for (Bot& bot : bots) {
    const std::string digest = bot.computeDigest();
    if (!namesByDigest.emplace(digest, bot.name).second) {
      throw std::runtime_error(fmt::format("{} and {} are the same bot (digest {}), expected distinct bots",
                                           namesByDigest[digest], bot.name, digest));
    }
    bot.computeDigest = [digest] { return std::string(digest); };
  }
}

}  // namespace

int64_t playLeague(std::vector<Bot> bots, size_t challengerCount, const MatchConfig& baseConfig,
                   const LeagueCallback& handleMatchResult) {
  cacheDigests(bots);
  std::vector<std::pair<const Bot*, const Bot*>> pairings;
  for (size_t first = 0; first < challengerCount; ++first) {
    for (size_t second = first + 1; second < bots.size(); ++second)
      pairings.emplace_back(&bots[first], &bots[second]);
  }
  int64_t playedGameCount = 0;
  for (size_t pairingIndex = 0; pairingIndex < pairings.size() && !isInterrupted(); ++pairingIndex) {
    MatchConfig config = baseConfig;
    const auto [first, second] = pairings[pairingIndex];
    const int seatCount = config.gameConfig.referee.seatCount;
    config.bots = createLineup(*first, *second, seatCount);
    MatchConfig swappedConfig = config;
    swappedConfig.bots = createLineup(*second, *first, seatCount);
    const bool isStoredSwapped =
        config.history && !config.history->containsRun(config) && config.history->containsRun(swappedConfig);
    const MatchSummary summary = playMatch(isStoredSwapped ? swappedConfig : config);
    playedGameCount += summary.playedGameCount;
    handleMatchResult(summary, pairingIndex, pairings.size());
  }
  return playedGameCount;
}

}  // namespace turf
