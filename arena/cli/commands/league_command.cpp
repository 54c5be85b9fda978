#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "arena/cli/commands/commands.hpp"
#include "arena/cli/match_options.hpp"
#include "arena/league/continuous_league.hpp"
#include "arena/match/league.hpp"
#include "arena/players/bot_list.hpp"
#include "arena/process/interruption.hpp"
#include "arena/report/html/ratings_page.hpp"
#include "arena/report/match_observers.hpp"
#include "arena/report/match_text.hpp"
#include "arena/report/standings.hpp"
#include "arena/storage/bot_files.hpp"
#include "arena/storage/league_members.hpp"
#include "arena/storage/run_recorder.hpp"
#include "arena/text/strings.hpp"
#include "arena/util/log.hpp"
#include "arena/util/named_bots.hpp"
#include "arena/util/output_file.hpp"

namespace turf {
namespace {

void logMatchResult(const MatchSummary& summary, size_t matchIndex, size_t matchCount) {
  if (summary.playedGameCount == 0) return;
  logInfo(fmt::format("match {} of {}: {} scored {} against {}", matchIndex + 1, matchCount,
                      truncateForDisplay(summary.names[kA]),
                      formatPercent(summary.statistics.getOutcomes().computeMoments().mean),
                      truncateForDisplay(summary.names[kB])));
}

class LeagueCommand : public Subcommand {
  void declareOptions(Options& options) override {
    constexpr double kMaxGameLimit = 1e12;
    options.setDescription(
        "Play several bots against each other, and rate them",
        "Games already in the results file are reused, so to add a bot, append it to the same "
        "command. The ratings are fitted to all games in the file. With --continuous, the bots are those of "
        "`turf add`, which may be added and retired while the league runs.");
    options.addPositional("BOT", specs_, "the bots (default: those of --config, `turf add` or turf.toml)")
        .setRequired(false);
    options.addOption("config", botListFile_, "FILE", "bot aliases, one NAME = BOT per line");
    options.addOption("gauntlet", challengers_, "BOT", "play only this bot's matches; may be repeated");
    options.addOption("anchor", anchor_, "BOT", "fix this bot's rating at 0 (default: the mean is 0)");
    options.addFlag("continuous", isContinuous_, "play the most informative games until interrupted");
    options.addOption("max-games", maxGameCount_, "N", "stop the continuous league after N new games")
        .setRange(1, kMaxGameLimit);
    options.addOption("page", pagePath_, "OUT.html", "the ratings page (default: league.html beside --db)")
        .setOutputKind(FileKind::kPage);
    matchOptions_.resultsFile = kDefaultResultsFile;
    matchOptions_.declareOptions(options, "games per pairing (default 100)");
    declareShardOption(options, shard_);
    options.addExclusion("continuous", {"BOT", "config"}, "it plays the bots of `turf add NAME BOT`");
    options.addExclusion("continuous", {"games"}, "use --max-games to limit the total");
    options.addExclusion("continuous", {"gauntlet", "shard"}, "matchmaking selects the games");
    options.addExclusion("continuous", {"map"}, "the maps of a file would repeat");
    for (const char* name : {"max-games", "page"}) options.addRequirement(name, {"continuous"});
    options.addExample("turf league @planner @greedy @random ./mine --games 400");
    options.addExample("turf league --config bots.conf --gauntlet ./new --anchor old");
    options.addExample("turf league --continuous");
  }

  int run() override {
    constexpr int64_t kDefaultGameCount = 100;
    registerLeagueMembers(matchOptions_.resultsFile);
    // A continuous league sets the length of each match; this count needs no rounding for any seat count.
    constexpr int64_t kUnusedGameCount = 0;
    MatchConfig baseConfig =
        matchOptions_.createMatchConfig(isContinuous_ ? kUnusedGameCount : kDefaultGameCount);
    return isContinuous_ ? runContinuous(baseConfig) : runRoundRobin(std::move(baseConfig));
  }

  std::vector<std::string> listSpecs(const BotList& botList) const {
    if (!specs_.empty()) return specs_;
    return botListFile_.empty() ? listBotNames() : botList.getNames();
  }

  // Returns the challengers, followed by the other bots.
  std::vector<Bot> resolveBots() const {
    const BotList botList(botListFile_);
    std::vector<Bot> bots;
    bots.reserve(challengers_.size());
    for (const std::string& spec : challengers_) bots.push_back(botList.resolveNameOrSpec(spec));
    std::vector<Bot> others;
    if (specs_.empty() && botListFile_.empty()) others = loadActiveBots(matchOptions_.resultsFile);
    if (others.empty()) {
      for (const std::string& spec : listSpecs(botList)) others.push_back(botList.resolveNameOrSpec(spec));
    }
    std::erase_if(others, [&](const Bot& bot) { return std::ranges::contains(bots, bot.spec, &Bot::spec); });
    bots.insert(bots.end(), others.begin(), others.end());
    if (bots.size() < 2)
      throw UsageError(fmt::format(
          "BOT: expected at least 2 bots, got {}; `turf results` shows a stored league", bots.size()));
    return bots;
  }

  int runRoundRobin(MatchConfig baseConfig) const {
    baseConfig.shard = shard_.value_or(Shard());
    const std::vector<Bot> bots = resolveBots();
    Store store(matchOptions_.resultsFile, Store::OpenMode::kCreateIfMissing);
    baseConfig.observers = createTerminalObservers();
    attachStore(baseConfig, store);
    std::vector<const Bot*> allBots;
    allBots.reserve(bots.size());
    for (const Bot& bot : bots) allBots.push_back(&bot);
    identifyStoredBots(store, allBots);
    const std::string anchorDigest = anchor_.empty() ? "" : findAnchorDigest(bots, store);
    const int64_t playedGameCount = playLeague(bots, challengers_.empty() ? bots.size() : challengers_.size(),
                                               baseConfig, logMatchResult);
    printStandings(
        computeStandings(store, isInterrupted() ? "" : anchorDigest, baseConfig.gameConfig.referee),
        playedGameCount);
    return isInterrupted() ? kExitInterrupted : kExitSuccess;
  }

  int runContinuous(const MatchConfig& baseConfig) const {
    constexpr int kPageRefreshSeconds = 5;
    const std::string pagePath =
        pagePath_.empty()
            ? std::filesystem::path(matchOptions_.resultsFile).replace_filename("league.html").string()
            : pagePath_;
    checkOutputFile(pagePath, FileKind::kPage);
    Store store(matchOptions_.resultsFile, Store::OpenMode::kCreateIfMissing);
    const std::string anchorDigest =
        anchor_.empty() ? "" : findAnchorDigest(loadActiveBots(matchOptions_.resultsFile), store);
    const auto publishStandings = [&] {
      const RefereeConfig& referee = baseConfig.gameConfig.referee;
      Standings standings = computeStandings(store, "", referee);
      // The anchor has no rating before its first game.
      const auto isAnchor = [&](const Standings::Row& row) { return row.bot.digest == anchorDigest; };
      if (std::ranges::any_of(standings.rows, isAnchor))
        standings = computeStandings(store, anchorDigest, referee);
      // The page still refreshes after the league stops, so that an open tab follows the next run.
      writeOutputFile(pagePath, FileKind::kPage, formatRatingsPage(standings, kPageRefreshSeconds));
      return standings;
    };
    logInfo(fmt::format("the ratings are in {}; press Ctrl-C to stop", pagePath));
    const int64_t playedGameCount =
        playContinuousLeague(store, {baseConfig, maxGameCount_, publishStandings});
    printStandings(publishStandings(), playedGameCount);
    return isInterrupted() ? kExitInterrupted : kExitSuccess;
  }

  // Resolves --anchor before any game is played. Returns a content digest, because older bots in store may
  // have the same name.
  std::string findAnchorDigest(const std::vector<Bot>& bots, const Store& store) const {
    for (const Bot& bot : bots) {
      if (boost::iequals(bot.name, anchor_) || bot.spec == anchor_) return bot.computeDigest();
    }
    for (const StoredBot& bot : store.loadBots()) {
      if (bot.name == anchor_) return bot.digest;
    }
    throw UsageError("--anchor: expected the name of a bot in the league or the results file, got \"" +
                     anchor_ + '"');
  }

  void printStandings(const Standings& standings, int64_t playedGameCount) const {
    if (!matchOptions_.jsonOutput) {
      fmt::print("{}\n{} games played now; all are in {}\n", formatStandings(standings), playedGameCount,
                 matchOptions_.resultsFile);
      return;
    }
    Json value = toJson(standings);
    value["games_played"] = playedGameCount;
    fmt::print("{}\n", formatJson(value));
  }

  std::vector<std::string> specs_;
  std::string botListFile_;
  std::vector<std::string> challengers_;
  std::string anchor_;
  bool isContinuous_ = false;
  std::optional<int64_t> maxGameCount_;
  std::string pagePath_;
  MatchOptions matchOptions_;
  std::optional<Shard> shard_;
};

}  // namespace

std::unique_ptr<Subcommand> createLeagueCommand() { return std::make_unique<LeagueCommand>(); }

}  // namespace turf
