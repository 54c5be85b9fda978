#include "arena/report/match_observers.hpp"

#include <fmt/core.h>
#include <filesystem>
#include "arena/report/match_text.hpp"
#include "arena/text/parse_value.hpp"
#include "arena/util/log.hpp"
#include "arena/util/output_file.hpp"
#include "arena/util/progress.hpp"

namespace turf {
namespace {

class ProgressObserver : public MatchObserver {
 public:
  void handleMatchStart(const MatchConfig& config) override {
    totalGameCount_ = std::ssize(config.bots) * config.shard.countAssignedGroups(config.groupCount);
  }

  void handleTick(const MatchSummary& summary) override {
    const int64_t gameCount = summary.statistics.getOutcomes().getGameCount();
    if (!progressBar_) progressBar_.emplace(totalGameCount_, "games", gameCount - summary.playedGameCount);
    progressBar_->updateProgress(gameCount, [&summary] { return formatProgress(summary); });
  }

  void handleMatchEnd() override { progressBar_.reset(); }

 private:
  int64_t totalGameCount_ = 0;
  std::optional<ProgressBar> progressBar_;
};

class ForfeitLogger : public MatchObserver {
 public:
  void handleMatchStart(const MatchConfig& /*config*/) override { forfeitCount_ = 0; }

  void handlePlayedGroup(const GroupResult& group, const MatchSummary& summary) override {
    constexpr int kMaxWarningCount = 5;
    for (const Forfeit& forfeit : listForfeits(group)) {
      if (forfeitCount_ == kMaxWarningCount) logWarning("further forfeits are counted but not logged");
      if (forfeitCount_ < kMaxWarningCount) logWarning(describeForfeit(summary, forfeit));
      ++forfeitCount_;
    }
  }

 private:
  int64_t forfeitCount_ = 0;
};

class ReplayWriter : public MatchObserver {
 public:
  explicit ReplayWriter(std::string directory) : directory_(std::move(directory)) {}

  void handleMatchStart(const MatchConfig& config) override {
    mapSource_ = &config.gameConfig.mapSource;
    std::filesystem::create_directories(directory_);
  }

  bool needsReplay(const GameResult& /*game*/) const override { return true; }

  void handleStoredGroup(const GroupResult& group) override {
    for (int rotation = 0; rotation < group.getSeatCount(); ++rotation) {
      if (std::filesystem::exists(getReplayPath(group, rotation))) continue;
      throw UsageError(fmt::format(
          "--replays: {} is missing, and its game is already stored in --db; omit --db to play it "
          "again, or save the worst losses with `turf results --replays`",
          getReplayPath(group, rotation)));
    }
  }

  void handlePlayedGroup(const GroupResult& group, const MatchSummary& /*summary*/) override {
    for (int rotation = 0; rotation < group.getSeatCount(); ++rotation)
      writeReplayWithUniqueName(getReplayPath(group, rotation), group.games[rotation].replay->toText());
  }

 private:
  std::string getReplayPath(const GroupResult& group, int rotation) const {
    return directory_ + '/' +
           formatReplayFileName(*mapSource_, group.index, rotation, group.games[rotation].hash);
  }

  std::string directory_;
  const MapSource* mapSource_ = nullptr;
};

}  // namespace

std::vector<std::shared_ptr<MatchObserver>> createTerminalObservers() {
  return {std::make_shared<ProgressObserver>(), std::make_shared<ForfeitLogger>()};
}

std::shared_ptr<MatchObserver> createReplayWriter(std::string directory) {
  return std::make_shared<ReplayWriter>(std::move(directory));
}

std::string formatReplayFileName(const MapSource& mapSource, int64_t groupIndex, int seat,
                                 uint64_t gameHash) {
  const std::string mapName = mapSource.isGenerated() ? fmt::format("seed-{}", mapSource.getMapId(groupIndex))
                                                      : fmt::format("pair-{}", groupIndex + 1);
  return fmt::format("{}-seat-{}-{:08x}.json", mapName, seat, static_cast<uint32_t>(gameHash));
}

}  // namespace turf
