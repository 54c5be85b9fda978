#include <fmt/core.h>
#include <unistd.h>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <random>
#include <ranges>

#include "arena/cli/commands/commands.hpp"
#include "arena/cli/match_options.hpp"
#include "arena/report/html/replay_page.hpp"
#include "arena/report/referee_json.hpp"
#include "arena/text/strings.hpp"
#include "arena/util/log.hpp"
#include "arena/util/output_file.hpp"

namespace turf {
namespace {

constexpr const char* kReplayPagePath = "game.html";

int64_t generateRandomSeed() {
  std::random_device device;
  return std::uniform_int_distribution<int64_t>(std::numeric_limits<int64_t>::min())(device);
}

class RefereeSubcommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Play one game, with the official referee's interface for other arenas",
        "Prints each seat's score (-1 for a forfeit) and the seed. Long options may have one dash.");
    options.addOption("p1", specs_[0], "BOT", "the bot in seat 0").setRequired();
    options.addOption("p2", specs_[1], "BOT", "the bot in seat 1").setRequired();
    options.addOption("data,d", properties_, "seed=N", "the seed, as cg-brutaltester passes it");
    gameOptions_.declareOptions(options, "the map's seed (default: a random one)");
    options.addOption("map-number", mapNumber_, "N", "the map number in the --map file")
        .setRange(1, std::numeric_limits<int>::max());
    options.addOption("log,l", logFile_, "FILE", "write the game log in the official referee's format")
        .setOutputKind(FileKind::kRefereeLog);
    options.addOption("replay", replayFile_, "FILE", "save the game for `turf replay`")
        .setOutputKind(FileKind::kReplay);
    // cg-brutaltester documents -s as the option that displays a game.
    options.addFlag("show,s", show_, fmt::format("write the replay page {}", kReplayPagePath));
    options.addOption("format", format_, "FORMAT", "the output format, by arena")
        .setChoices({"brutaltester", "psyleague", "cgarena"});
    options.addRequirement("map-number", {"map"});
    options.addExclusion("data", {"map"}, "it selects a generated map");
    options.addExample("turf referee -p1 ./mine -p2 @planner -d seed=42 --replay game.json");
    options.addExample("turf referee -p1 ./mine -p2 ./other --format psyleague");
  }

  int run() override {
    readProperties();
    if (show_) checkOutputFile(kReplayPagePath, FileKind::kPage);
    const auto [maps, limits, referee] = gameOptions_.createGameConfig(generateRandomSeed());
    if (static_cast<size_t>(mapNumber_) > std::max<size_t>(maps.maps.size(), 1)) {
      throw UsageError(fmt::format("--map-number: expected at most the map count of --map ({}), got {}",
                                   maps.maps.size(), mapNumber_));
    }
    const StartPosition startPosition = maps.getStartPosition(mapNumber_ - 1);
    const Bot first = resolveBot(specs_[0]);
    const Bot second = resolveBot(specs_[1]);
    gameOptions_.checkMemoryApplies({first.spec, second.spec});
    const GameResult game = playSingleGame({&first, &second}, startPosition, limits);
    const GameRecord& record = getGameRecord(game);

    if (!logFile_.empty()) writeOutputFile(logFile_, FileKind::kRefereeLog, formatRefereeLog(record));
    if (!replayFile_.empty()) writeOutputFile(replayFile_, FileKind::kReplay, formatReplay(record));
    if (show_) {
      writeOutputFile(kReplayPagePath, FileKind::kPage, formatReplayPage(record));
      logInfo(fmt::format("open {} to see the game", kReplayPagePath));
    }
    logForfeits(record);
    if (format_ == "psyleague") {
      fmt::print("{}", formatPsyleagueResult(game, startPosition));
    } else if (format_ == "cgarena") {
      fmt::print("{}", formatCgarenaResult(game, startPosition));
    } else {
      fmt::print("{}\n{}\n", game.sides[0].score, game.sides[1].score);
      if (startPosition.seed) fmt::print("seed={}\n", *startPosition.seed);
    }
    return kExitSuccess;
  }

  // Parses the -d values, which have one NAME=VALUE per line.
  void readProperties() {
    for (const std::string& properties : properties_) {
      for (const auto part : std::views::split(properties, '\n')) {
        const std::string line = boost::trim_copy(std::string(std::string_view(part)));
        if (line.empty()) continue;
        const size_t separatorIndex = line.find('=');
        if (separatorIndex == std::string::npos ||
            !boost::iequals(boost::trim_copy(line.substr(0, separatorIndex)), "seed"))
          throw UsageError(fmt::format("-d: expected seed=N, the only property of this game, got \"{}\"",
                                       truncateForDisplay(line)));
        int64_t seed = 0;
        parseValue(boost::trim_copy(line.substr(separatorIndex + 1)), seed);
        if (gameOptions_.seed.value_or(seed) != seed)
          throw UsageError(
              fmt::format("-d: seed={} conflicts with the seed {} given before", seed, *gameOptions_.seed));
        gameOptions_.seed = seed;
      }
    }
  }

  // Logs only if stderr is a terminal, because cg-brutaltester treats any stderr output as a referee failure.
  static void logForfeits(const GameRecord& record) {
    for (const RecordedSeat& seat : record.seats) {
      if (seat.forfeitReason == ForfeitReason::kNone || isatty(STDERR_FILENO) == 0) continue;
      logWarning(fmt::format("{} forfeits on turn {}: {}: {}", truncateForDisplay(seat.name),
                             record.turns.size(), toString(seat.forfeitReason), seat.forfeitDetail));
    }
  }

  std::array<std::string, kSeatCount> specs_;
  std::vector<std::string> properties_;
  GameOptions gameOptions_;
  int mapNumber_ = 1;
  std::string logFile_;
  std::string replayFile_;
  bool show_ = false;
  std::string format_ = "brutaltester";
};

}  // namespace

std::unique_ptr<Subcommand> createRefereeCommand() { return std::make_unique<RefereeSubcommand>(); }

}  // namespace turf
