#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <utility>

#include "arena/cli/commands/commands.hpp"
#include "arena/report/html/game_file.hpp"
#include "arena/report/html/playback.hpp"
#include "arena/report/html/replay_page.hpp"
#include "arena/report/html/resume_game.hpp"
#include "arena/report/html/text_view.hpp"
#include "arena/text/strings.hpp"
#include "arena/util/log.hpp"
#include "arena/util/output_file.hpp"

namespace turf {
namespace {

constexpr int kMaxGamesPerFile = 1000000;
constexpr double kMinTimeScale = 0.01;
constexpr double kMaxTimeScale = 10000;

void validateTurn(std::string_view option, std::optional<int> turn, const GameRecord& record) {
  if (turn && std::cmp_greater(*turn, record.turns.size())) {
    throw std::runtime_error(fmt::format("{}: expected at most {} (the game's turn count), got {}", option,
                                         record.turns.size(), *turn));
  }
}

class ReplayCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Show a saved game, or one from the contest server",
        "With -o, writes a self-contained HTML page; otherwise prints the game. Turn numbers start at 1.");
    options.addPositional("FILE", file_, "a turf replay or a contest server replay");
    options.addOption("output,o", pageFile_, "OUT.html", "write the game as an HTML page")
        .setOutputKind(FileKind::kPage);
    options.addOption("game", gameNumber_, "N", "the game number, if FILE contains several")
        .setRange(1, kMaxGamesPerFile);
    options.addOption("turn", turn_, "N", "the turn to print, to open the page at, or to resume from")
        .setRange(1, kMaxTurns);
    options.addOption("until", untilTurn_, "N", "the last turn to print, starting at --turn or turn 1")
        .setRange(1, kMaxTurns);
    options.addOption("input", inputSeat_, "SEAT", "print this seat's exact protocol input")
        .setChoices({"0", "1"});
    options.addOption("play", players_, "BOT",
                      "resume the game with this bot; pass it once for both seats, or once per seat");
    options.addOption("time-scale", limits_.timeScale, "X", "multiplier for the time limits of --play")
        .setRange(kMinTimeScale, kMaxTimeScale);
    options.addOption("save", saveFile_, "FILE", "save the game in turf's replay format")
        .setOutputKind(FileKind::kReplay);
    options.addRequirement("time-scale", {"play"});
    options.addExample("turf replay game.json -o game.html");
    options.addExample("turf replay game.json --turn 12", "one turn, in the terminal");
    options.addExample("turf replay game.json --input 0 --until 12 | python3 bot.py", "debug a turn");
    options.addExample("turf replay game.json --turn 12 --play @turf --play ./rival -o what-if.html");
  }

  int run() override {
    validateOptions();
    const LoadedGame loadedGame = loadGame(readJsonFile(file_), file_, gameNumber_.value_or(1));
    if (loadedGame.gameCount > 1 && !gameNumber_) {
      logInfo(fmt::format("{} contains {} games; using game 1 (select another with --game)", file_,
                          loadedGame.gameCount));
    }
    validateTurn("--turn", turn_, loadedGame.record);
    if (players_.empty()) validateTurn("--until", untilTurn_, loadedGame.record);
    const GameRecord record = players_.empty() ? loadedGame.record : resumeGame(loadedGame.record);
    const TurnRange turns = getTurnRange(record);
    if (saveFile_) writeOutputFile(*saveFile_, FileKind::kReplay, formatReplay(record));
    if (pageFile_) writeOutputFile(*pageFile_, FileKind::kPage, formatReplayPage(record, turns.first));
    if (inputSeat_) {
      fmt::print("{}", formatSeatInput(record, *inputSeat_, turns));
    } else if (pageFile_ || saveFile_) {
      for (const std::optional<std::string>& path : {saveFile_, pageFile_}) {
        if (path) fmt::print("{}: {}\n", *path, replaceControlCharacters(describeResult(record)));
      }
    } else {
      const bool useColor = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
      fmt::print("{}", formatGame(record, turns, useColor ? ColorMode::kOn : ColorMode::kOff));
    }
    return kExitSuccess;
  }

  void validateOptions() const {
    if (players_.size() > kSeatCount)
      throw UsageError(fmt::format("--play: expected at most 2 bots, one per seat, got {}", players_.size()));
    if (turn_ && untilTurn_ && *untilTurn_ < *turn_)
      throw UsageError(fmt::format("--until: expected at least --turn ({}), got {}", *turn_, *untilTurn_));
    const bool printsTurns = inputSeat_ || (!pageFile_ && !saveFile_);
    if (untilTurn_ && !printsTurns) {
      throw UsageError(fmt::format("--until selects the turns to print, but {} writes the whole game",
                                   pageFile_ ? "--output" : "--save"));
    }
    if (turn_ && !printsTurns && !pageFile_ && players_.empty())
      throw UsageError(
          "--turn with --save requires --play, --output or --input: --save writes the whole game");
  }

  GameRecord resumeGame(const GameRecord& record) const {
    const int firstTurn = turn_.value_or(1);
    GameRecord resumed = resumeGameFromTurn(
        record, firstTurn, {resolveBot(players_.front()), resolveBot(players_.back())}, limits_);
    if (std::cmp_less(resumed.turns.size(), firstTurn)) {
      throw std::runtime_error(fmt::format("--play: the game ended before --turn {}: {}", firstTurn,
                                           replaceControlCharacters(describeResult(resumed))));
    }
    return resumed;
  }

  // With --play, --turn is only the first turn, and the resumed game may end before --until.
  TurnRange getTurnRange(const GameRecord& record) const {
    const int turnCount = static_cast<int>(record.turns.size());
    const int defaultLastTurn = players_.empty() ? turn_.value_or(turnCount) : turnCount;
    return {turn_.value_or(1), std::min(untilTurn_.value_or(defaultLastTurn), turnCount)};
  }

  std::string file_;
  std::optional<std::string> pageFile_;
  std::optional<std::string> saveFile_;
  std::optional<int> gameNumber_;
  std::optional<int> turn_;
  std::optional<int> untilTurn_;
  std::optional<int> inputSeat_;
  std::vector<std::string> players_;
  ResourceLimits limits_;
};

}  // namespace

std::unique_ptr<Subcommand> createReplayCommand() { return std::make_unique<ReplayCommand>(); }

}  // namespace turf
