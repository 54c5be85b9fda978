// Chooses and encodes the games that a report embeds.
#pragma once

#include <map>
#include <span>

#include "arena/storage/replays.hpp"
#include "arena/util/json.hpp"

namespace turf {

// A loss without its replay, and its run.
struct RunLoss {
  const StoredRun* run;
  StoredLoss loss;

  // Identifies the game in links. It does not depend on what else the results file or the report holds.
  std::string formatGameKey() const;
};

// The worst losses of one bot, the most negative margin first.
using LossList = std::vector<RunLoss>;

struct LossLists {
  // Keyed by bot ID. Covers the runs that have the first run's game, except those of a bot against itself.
  std::map<int64_t, LossList> byBot;
  // Keyed by run ID and the loser's first side.
  std::map<std::pair<int64_t, int>, LossList> byRunSide;
};

// The result points into `runs`.
LossLists loadLossLists(const Store& store, std::span<const StoredRun> runs);

// Loads up to maxGameCount games: the few worst of each of botLists, then those of runLists, and then the
// rest. Each step takes every list's worst loss before any list's second worst.
std::vector<RunLoss> selectEmbeddedGames(const Store& store, const std::vector<const LossList*>& botLists,
                                         const std::vector<const LossList*>& runLists, size_t maxGameCount);
// Returns the `games` member of ReportData in web/types.d.ts. Omits games past a size budget, which is
// proportional to maxGameCount.
Json encodeGames(const std::vector<RunLoss>& games, size_t maxGameCount);

}  // namespace turf
