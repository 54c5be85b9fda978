#include "arena/storage/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <stdexcept>

#include "arena/storage/games.hpp"
#include "arena/storage/run_totals.hpp"
#include "arena/text/suggestion.hpp"

namespace turf {
namespace {

// Keyed by two bot IDs, and from the first one's perspective.
using PairingOutcomes = std::map<std::pair<int64_t, int64_t>, Outcomes>;

// Returns whether a map may occur twice among `runs`.
bool canRepeatMaps(const std::vector<const StoredRun*>& runs) {
  const auto startsWithin = [](const StoredRun* run, const StoredRun* other) {
    return static_cast<uint64_t>(run->gameConfig.mapSource.firstSeed) -
               static_cast<uint64_t>(other->gameConfig.mapSource.firstSeed) <
           static_cast<uint64_t>(other->endGroupIndex);
  };
  return std::ranges::any_of(runs, [&](const StoredRun* run) {
    return !run->gameConfig.mapSource.isGenerated() || std::ranges::any_of(runs, [&](const StoredRun* other) {
      return other != run && startsWithin(run, other);
    });
  });
}

// Adds `runs`, whose lineups have the same bots, to `pairings`. The stored totals suffice unless maps can
// repeat; then the games are scanned, to detect duplicate groups across the runs.
void addRunOutcomes(const Store& store, const std::vector<const StoredRun*>& runs, RunOutcomes& totals,
                    PairingOutcomes& pairings) {
  const bool needsScan = canRepeatMaps(runs);
  DuplicateGroupDetector duplicateDetector(needsScan);
  for (const StoredRun* run : runs) {
    const std::vector<SidePairing> sidePairings = listSidePairings(run->listBotIds());
    std::vector<Outcomes> runOutcomes(sidePairings.size());
    const auto addGroup = [&](const GroupResult& group) {
      const bool isDuplicate = duplicateDetector.checkAndInsert(group);
      for (const auto& [pairing, outcomes] : std::views::zip(sidePairings, runOutcomes))
        outcomes.addGroup(group, pairing.matchup, isDuplicate);
    };
    if (needsScan) forEachGroup(store, run->id, addGroup, DetailLevel::kScores);
    for (const auto& [pairing, outcomes] : std::views::zip(sidePairings, runOutcomes)) {
      if (!needsScan) outcomes = totals[{run->id, pairing.side, pairing.opponentSide}];
      const int64_t botId = run->bots[pairing.side].id;
      const int64_t opponentId = run->bots[pairing.opponentSide].id;
      pairings[std::minmax({botId, opponentId})] +=
          botId < opponentId ? outcomes : outcomes.toOpponentPerspective();
    }
  }
}

// Raises the entry of each two bots of sortedLineup to its number of distinct bots.
void updateBotsPerGame(const std::vector<int64_t>& sortedLineup,
                       std::map<PairingOutcomes::key_type, int>& botsPerGame) {
  const auto distinctCount = static_cast<int>(std::set(sortedLineup.begin(), sortedLineup.end()).size());
  for (const SidePairing& pairing : listSidePairings(sortedLineup)) {
    int& count = botsPerGame[{sortedLineup[pairing.side], sortedLineup[pairing.opponentSide]}];
    count = std::max(count, distinctCount);
  }
}

int findAnchorIndex(const std::vector<StoredBot>& bots, const std::string& anchor) {
  if (anchor.empty()) return kNoAnchor;
  std::vector<std::string> names;
  for (const StoredBot& bot : bots) {
    if (hasNameOrDigest(bot, anchor)) return static_cast<int>(names.size());
    names.push_back(bot.name);
  }
  throw std::runtime_error("anchor: expected the name or digest of a rated bot, got '" + anchor + "'" +
                           formatSuggestion(anchor, names));
}

Standings sortStandings(const Standings& unsorted) {
  std::vector<size_t> order(unsorted.rows.size());
  std::iota(order.begin(), order.end(), 0);
  const auto getSortKey = [&](size_t row) {
    return std::pair(unsorted.rows[row].rating.group, -unsorted.rows[row].rating.elo);
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t left, size_t right) { return getSortKey(left) < getSortKey(right); });
  Standings standings;
  for (const size_t row : order) {
    standings.rows.push_back(unsorted.rows[row]);
    std::vector<Outcomes>& crossTableRow = standings.crossTable.emplace_back();
    for (const size_t column : order) crossTableRow.push_back(unsorted.crossTable[row][column]);
  }
  return standings;
}

}  // namespace

std::vector<StoredRun> selectPlayedRuns(std::vector<StoredRun> runs, const std::string& botName) {
  std::erase_if(runs, [](const StoredRun& run) { return run.storedGroupCount == 0; });
  std::ranges::reverse(runs);
  if (botName.empty()) return runs;
  std::set<std::string> names;
  for (const StoredRun& run : runs) names.insert_range(run.bots | std::views::transform(&StoredBot::name));
  std::erase_if(runs, [&](const StoredRun& run) {
    return std::ranges::none_of(run.bots,
                                [&](const StoredBot& bot) { return hasNameOrDigest(bot, botName); });
  });
  if (!runs.empty()) return runs;
  throw std::runtime_error("--bot: expected the name or digest of a bot with stored games, got '" + botName +
                           "'" + formatSuggestion(botName, {names.begin(), names.end()}));
}

std::vector<StoredRun> selectSameGameRuns(std::vector<StoredRun> runs) {
  if (runs.empty()) return runs;
  const RefereeConfig referee = runs.front().gameConfig.referee;
  std::erase_if(runs, [&](const StoredRun& run) { return !run.gameConfig.referee.isSameGame(referee); });
  return runs;
}

MatchSummary loadMatchSummary(const Store& store, const StoredRun& run, int side) {
  const auto listField = [&](std::string StoredBot::* field) {
    return run.bots | std::views::transform(field) | std::ranges::to<std::vector>();
  };
  const Matchup matchup = createMatchup(run.listBotIds(), side);
  MatchSummary summary(listField(&StoredBot::name), listField(&StoredBot::spec), run.gameConfig, matchup);
  if (matchup.ownSides[kA]) summary.test = run.test;
  forEachGroup(store, run.id, [&](const GroupResult& group) { summary.addGroup(group); });
  return summary;
}

std::vector<SprtPoint> loadSprtTrajectory(const Store& store, const StoredRun& run, int maxPointCount) {
  if (!run.test) return {};
  SequentialTest test = *run.test;
  const Matchup matchup = createMatchup(run.listBotIds(), kA);
  Outcomes outcomes;
  DuplicateGroupDetector duplicateDetector(!run.gameConfig.mapSource.isGenerated());
  std::vector<double> llrs = {0};  // indexed by group count
  const auto addGroup = [&](const GroupResult& group) {
    outcomes.addGroup(group, matchup, duplicateDetector.checkAndInsert(group));
    test.addGroup(group.index, outcomes.distinctGroupCounts);
    if (test.getGroupCount() == std::ssize(llrs)) llrs.push_back(test.getLlr());
  };
  forEachGroup(store, run.id, addGroup, DetailLevel::kScores, {0, test.getMaxGroupCount()});

  std::vector<SprtPoint> trajectory;
  const int64_t stride = 1 + test.getGroupCount() / std::max(maxPointCount, 1);
  for (int64_t groupCount = 0; groupCount < test.getGroupCount(); groupCount += stride)
    trajectory.push_back({groupCount * run.getSeatCount(), llrs[groupCount]});
  trajectory.push_back({test.getGroupCount() * run.getSeatCount(), test.getLlr()});
  return trajectory;
}

Standings computeStandings(const Store& store, const std::string& anchor,
                           const std::optional<RefereeConfig>& referee) {
  const std::vector<StoredRun> runs = store.loadRuns();
  std::vector<StoredBot> bots;
  std::map<int64_t, int> botIndexById;
  std::map<std::vector<int64_t>, std::vector<const StoredRun*>> runsBySortedLineup;
  for (const StoredRun& run : runs) {
    std::vector<int64_t> lineupIds = run.listBotIds();
    std::ranges::sort(lineupIds);
    if (run.storedGroupCount == 0 || lineupIds.front() == lineupIds.back() ||
        !run.gameConfig.referee.isSameGame(referee ? *referee : runs.back().gameConfig.referee))
      continue;
    for (const StoredBot& bot : run.bots) {
      if (botIndexById.emplace(bot.id, bots.size()).second) bots.push_back(bot);
    }
    runsBySortedLineup[lineupIds].push_back(&run);
  }
  RunOutcomes totals = loadRunOutcomes(store.getDatabase());
  PairingOutcomes pairingOutcomes;
  std::map<PairingOutcomes::key_type, int> botsPerGame;
  for (const auto& [lineupIds, lineupRuns] : runsBySortedLineup) {
    addRunOutcomes(store, lineupRuns, totals, pairingOutcomes);
    updateBotsPerGame(lineupIds, botsPerGame);
  }

  Standings standings;
  standings.crossTable.assign(bots.size(), std::vector<Outcomes>(bots.size()));
  std::vector<Pairing> pairings;
  std::vector<double> gameCounts(bots.size());
  for (const auto& [botIds, outcomes] : pairingOutcomes) {
    const int first = botIndexById[botIds.first];
    const int second = botIndexById[botIds.second];
    standings.crossTable[first][second] = outcomes;
    standings.crossTable[second][first] = outcomes.toOpponentPerspective();
    pairings.push_back({first, second, outcomes.distinctGroupCounts, botsPerGame.at(botIds)});
    for (const int bot : {first, second}) {
      gameCounts[bot] += static_cast<double>(outcomes.getGameCount()) / (botsPerGame.at(botIds) - 1);
    }
  }
  const std::vector<Rating> ratings =
      fitRatings(static_cast<int>(bots.size()), pairings, findAnchorIndex(bots, anchor));
  for (size_t botIndex = 0; botIndex < bots.size(); ++botIndex) {
    standings.rows.push_back({bots[botIndex], ratings[botIndex], {}, std::llround(gameCounts[botIndex])});
    for (const Outcomes& outcomes : standings.crossTable[botIndex]) standings.rows.back().total += outcomes;
  }
  Statement retiredBots =
      store.getDatabase().prepareQuery("SELECT bot FROM league_bots GROUP BY bot HAVING min(retired) > 0");
  for (int64_t botId = 0; retiredBots.fetchRow();) {
    retiredBots.readColumns(botId);
    if (botIndexById.contains(botId)) standings.rows[botIndexById[botId]].isRetired = true;
  }
  return sortStandings(standings);
}

}  // namespace turf
