// Statistics computed from a results file.
#pragma once

#include "arena/match/summary.hpp"
#include "arena/stats/ratings.hpp"
#include "arena/storage/store.hpp"

namespace turf {

inline bool hasNameOrDigest(const StoredBot& bot, const std::string& text) {
  return bot.name == text || bot.digest == text;
}

// Returns the runs that have games, the newest first. Unless botName is empty, returns only that bot's, and
// throws std::runtime_error if there are none.
std::vector<StoredRun> selectPlayedRuns(std::vector<StoredRun> runs, const std::string& botName);
// Returns the runs that have the same referee and seat count as the first.
std::vector<StoredRun> selectSameGameRuns(std::vector<StoredRun> runs);

// Rebuilds the summary that `turf match` printed: result, breakdown, turn times, forfeits and worst maps. The
// bot at `side` has role A. The SPRT is included only for the bot that it tested.
MatchSummary loadMatchSummary(const Store& store, const StoredRun& run, int side = kA);

struct SprtPoint {
  int64_t gameCount;
  double llr;
};

// Returns the SPRT's log-likelihood ratio at up to about maxPointCount points, up to the test's last game.
// Returns an empty vector if `run` has no SPRT.
std::vector<SprtPoint> loadSprtTrajectory(const Store& store, const StoredRun& run, int maxPointCount);

struct Standings {
  struct Row {
    StoredBot bot;
    Rating rating;
    Outcomes total;  // has one outcome for each opponent in a game
    int64_t gameCount = 0;
    bool isRetired = false;  // from the league, under all its names
  };
  // Sorted by connected group, then by descending Elo. Excludes bots that have only played themselves.
  std::vector<Row> rows;
  // crossTable[row][column] is from the perspective of rows[row].
  std::vector<std::vector<Outcomes>> crossTable;
};

// Fits ratings to all games in `store` under `referee`, by default that of the newest run.
// `anchor` is the name or digest of the bot whose rating is fixed at 0.
// If it is empty, the mean rating is 0.
Standings computeStandings(const Store& store, const std::string& anchor = "",
                           const std::optional<RefereeConfig>& referee = std::nullopt);

}  // namespace turf
