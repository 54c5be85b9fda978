#include "arena/report/html/embedded_games.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "arena/process/cores.hpp"
#include "arena/report/html/page.hpp"
#include "arena/report/html/replay_page.hpp"

namespace turf {
namespace {

void insertByMargin(const RunLoss& runLoss, LossList& losses) {
  const auto getMargin = [](const RunLoss& entry) { return entry.loss.margin; };
  losses.insert(std::ranges::upper_bound(losses, runLoss.loss.margin, {}, getMargin), runLoss);
  if (losses.size() > kMaxStoredLosses) losses.pop_back();
}

std::string encodeGame(const RunLoss& game, const AnalysisLimits& limits) {
  const std::string title = fmt::format("run {}, seed {}", game.run->id, game.loss.seed);
  // The viewer shows only the built-in game.
  if (!game.run->gameConfig.referee.isBuiltin())
    return encodePageData({{"title", "The referee's log of " + title}, {"log", game.loss.replay}});
  const std::string sourceName = "the stored replay of " + title;
  return encodePageData(
      buildReplayData(parseReplay(parseJson(game.loss.replay, sourceName), sourceName), limits));
}

}  // namespace

std::string RunLoss::formatGameKey() const {
  return fmt::format("{}-{}-{}-{:016x}", run->id, loss.groupIndex, loss.rotation, loss.gameHash);
}

LossLists loadLossLists(const Store& store, std::span<const StoredRun> runs) {
  LossLists lists;
  LossReader reader(store);
  for (const StoredRun& run : runs) {
    const bool isRated = run.gameConfig.referee.isSameGame(runs.front().gameConfig.referee) &&
                         std::ranges::count(run.bots, run.bots[kA].id, &StoredBot::id) < run.getSeatCount();
    for (const StoredLoss& loss : reader.listLosses(run.id)) {
      lists.byRunSide[{run.id, loss.loser}].push_back({&run, loss});
      if (isRated) insertByMargin({&run, loss}, lists.byBot[run.bots.at(loss.loser).id]);
    }
  }
  return lists;
}

std::vector<RunLoss> selectEmbeddedGames(const Store& store, const std::vector<const LossList*>& botLists,
                                         const std::vector<const LossList*>& runLists, size_t maxGameCount) {
  constexpr size_t kPreferredLossesPerBot = 3;
  std::vector<RunLoss> games;
  std::set<std::string> gameKeys;
  const auto addLosses = [&](const std::vector<const LossList*>& lists, size_t rankCount) {
    for (size_t rank = 0; rank < rankCount; ++rank) {
      for (const LossList* losses : lists) {
        if (games.size() == maxGameCount) return;
        if (rank >= losses->size() || !gameKeys.insert((*losses)[rank].formatGameKey()).second) continue;
        RunLoss& game = games.emplace_back((*losses)[rank]);
        game.loss.replay = loadReplay(store, game.run->id, game.loss);
        // A running match may have replaced the loss since it was listed.
        if (game.loss.replay.empty()) games.pop_back();
      }
    }
  };
  addLosses(botLists, kPreferredLossesPerBot);
  addLosses(runLists, kMaxStoredLosses);
  addLosses(botLists, kMaxStoredLosses);
  return games;
}

Json encodeGames(const std::vector<RunLoss>& games, size_t maxGameCount) {
  // Verbose bot logs make a replay several times larger than this average.
  constexpr size_t kBytesPerGame = 250000;
  Json encodedGames = Json::object();
  size_t byteCount = 0;
  for (const auto& batch : games | std::views::chunk(getAvailableCoreCount())) {
    std::vector<std::future<std::string>> encodings;
    encodings.reserve(batch.size());
    for (const RunLoss& game : batch)
      encodings.push_back(
          std::async(std::launch::async, encodeGame, std::cref(game), shareAnalysisLimits(games.size())));
    for (auto&& [game, encoding] : std::views::zip(batch, encodings)) {
      if (byteCount > maxGameCount * kBytesPerGame) return encodedGames;
      const std::string text = encoding.get();
      byteCount += text.size();
      encodedGames[game.formatGameKey()] = text;
    }
  }
  return encodedGames;
}

}  // namespace turf
