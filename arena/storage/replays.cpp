#include "arena/storage/replays.hpp"

#include "arena/storage/games.hpp"
#include "arena/storage/run_totals.hpp"

namespace turf {

std::vector<int> listLoserSides(const std::vector<int64_t>& lineupIds) {
  std::vector<int> sides;
  for (int side = 0; side < std::ssize(lineupIds); ++side) {
    if (createMatchup(lineupIds, side).getFirstOwnSide() == side) sides.push_back(side);
  }
  return sides;
}

LossReader::LossReader(const Store& store)
    : rows_(store.getDatabase(),
            "SELECT group_index, rotation, seed, hash, loser, margin FROM replays WHERE run = ?"
            " ORDER BY margin, group_index, rotation") {}

std::vector<StoredLoss> LossReader::listLosses(int64_t runId) {
  rows_.bindValues(runId);
  std::vector<StoredLoss> losses;
  for (int64_t hash = 0; rows_.fetchRow();) {
    StoredLoss& loss = losses.emplace_back();
    rows_.readColumns(loss.groupIndex, loss.rotation, loss.seed, hash, loss.loser, loss.margin);
    loss.gameHash = hash;
  }
  return losses;
}

std::string loadReplay(const Store& store, int64_t runId, const StoredLoss& loss) {
  return store.getDatabase()
      .prepareQuery("SELECT replay FROM replays WHERE (run, loser, group_index, rotation) = (?, ?, ?, ?)",
                    runId, loss.loser, loss.groupIndex, loss.rotation)
      .fetchScalar<std::string>();
}

std::vector<StoredLoss> loadWorstLosses(const Store& store, int64_t runId, int loser) {
  std::vector<StoredLoss> losses = LossReader(store).listLosses(runId);
  for (StoredLoss& loss : losses) {
    if (loss.loser == loser) loss.replay = loadReplay(store, runId, loss);
  }
  std::erase_if(losses, [](const StoredLoss& loss) { return loss.replay.empty(); });
  return losses;
}

void insertLoss(Store& store, int64_t runId, const StoredLoss& loss) {
  const Database& database = store.getDatabase();
  const Matchup matchup = createMatchup(loadLineupIds(database, runId), loss.loser);
  bool isStoredGame = false;
  const auto compareGame = [&](const GroupResult& group) {
    const GameResult& game = group.games.at(loss.rotation);
    isStoredGame = game.hash == loss.gameHash && game.getMargin(matchup) == loss.margin;
  };
  forEachGroup(store, runId, compareGame, DetailLevel::kScores, {loss.groupIndex, loss.groupIndex + 1});
  if (!isStoredGame) return;
  database
      .prepareQuery("INSERT OR IGNORE INTO replays VALUES (?, ?, ?, ?, ?, ?, ?, ?)", runId, loss.loser,
                    loss.groupIndex, loss.rotation, loss.seed, static_cast<int64_t>(loss.gameHash),
                    loss.margin, loss.replay)
      .executeUpdate();
  database
      .prepareQuery(
          "DELETE FROM replays WHERE rowid IN (SELECT rowid FROM replays WHERE run = ? AND loser = ?"
          " ORDER BY margin, group_index, rotation LIMIT -1 OFFSET ?)",
          runId, loss.loser, kMaxStoredLosses)
      .executeUpdate();
}

}  // namespace turf
