#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/cli/commands/commands.hpp"
#include "arena/cli/match_options.hpp"
#include "arena/diagnostics/baseline_rating.hpp"
#include "arena/process/interruption.hpp"
#include "arena/report/match_observers.hpp"
#include "arena/storage/store.hpp"
#include "arena/text/strings.hpp"
#include "arena/text/text_table.hpp"

namespace turf {
namespace {

class RateCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Rate a bot against the built-in baselines",
        "Plays the baselines from @random to @expert until the score is below 10%, then each style preset. "
        "Ratings are in Elo with @expert at 0, with 95% confidence intervals.");
    options.addPositional("BOT", spec_, "the bot to rate");
    matchOptions_.allowsReferee = false;
    matchOptions_.declareOptions(options, "games against each opponent (default 100)");
    options.addExample("turf rate 'python3 bot.py'");
  }

  int run() override {
    constexpr int64_t kDefaultGameCount = 100;
    const Bot bot = resolveBot(spec_);
    MatchConfig baseConfig = matchOptions_.createMatchConfig(kDefaultGameCount);
    baseConfig.observers = createTerminalObservers();
    const std::unique_ptr<Store> store = matchOptions_.openStore(baseConfig);
    const std::optional<BaselineRatingResult> result = rateAgainstBaselines(bot, baseConfig);
    if (!result) return kExitInterrupted;
    fmt::print("{}\n", matchOptions_.jsonOutput ? formatJson(toRatingJson(*result))
                                                : formatRatingReport(*result, bot));
    return kExitSuccess;
  }

  static std::string formatRatingBracket(const BaselineRatingResult& result) {
    const RatedOpponent* lowerBaseline = result.findLowerBaseline();
    if (lowerBaseline == nullptr) return "below " + result.baselines.front().spec;
    if (lowerBaseline == &result.baselines.back()) return "above " + lowerBaseline->spec;
    return "between " + lowerBaseline->spec + " and " + lowerBaseline[1].spec;
  }

  static std::string formatRatingReport(const BaselineRatingResult& result, const Bot& bot) {
    TextTable table({"opponent", "its Elo", "games", "score", "expected", "margin"}, "l");
    for (const auto* group : {&result.baselines, &result.styles}) {
      for (const auto& [spec, rating, outcomes, expected] : *group) {
        const bool hasGames = outcomes.getGameCount() > 0;
        table.addRow({spec, fmt::format("{:.0f}", rating.elo), std::to_string(outcomes.getGameCount()),
                      hasGames ? fmt::format("{:.0f}%", 100 * outcomes.computeMoments().mean) : "",
                      fmt::format("{:.0f}%", 100 * expected),
                      hasGames ? fmt::format("{:+.1f}", outcomes.computeMeanMargin()) : ""});
      }
    }
    const RatedOpponent& worstMatchup = result.findWorstMatchup();
    return fmt::format(
        "{}\n{} is rated {:+.0f} ± {:.0f}: {}.\nThe style that troubles it most is {}: it scores {:.0f}% "
        "where {:.0f}% is expected.{}",
        table.toPlainText(), replaceControlCharacters(bot.name), result.rating.elo, result.rating.error,
        formatRatingBracket(result), worstMatchup.spec, 100 * worstMatchup.outcomes.computeMoments().mean,
        100 * worstMatchup.expectedScore,
        result.forfeitCount > 0
            ? fmt::format("\nIt forfeited {} games, which count as losses.", result.forfeitCount)
            : "");
  }

  static Json toRatingJson(const BaselineRatingResult& result) {
    Json opponents = Json::array();
    for (const auto* group : {&result.baselines, &result.styles}) {
      for (const auto& [spec, rating, outcomes, expected] : *group) {
        opponents.push_back(
            {{"bot", spec},
             {"elo", rating.elo},
             {"elo_error", rating.error},
             {"games", outcomes.getGameCount()},
             {"score", outcomes.getGameCount() > 0 ? Json(outcomes.computeMoments().mean) : Json()},
             {"expected", expected}});
      }
    }
    return {{"elo", result.rating.elo},
            {"elo_error", result.rating.error},
            {"standing", formatRatingBracket(result)},
            {"hardest_style", result.findWorstMatchup().spec},
            {"forfeits", result.forfeitCount},
            {"opponents", opponents}};
  }

  std::string spec_;
  MatchOptions matchOptions_;
};

}  // namespace

std::unique_ptr<Subcommand> createRateCommand() { return std::make_unique<RateCommand>(); }

}  // namespace turf
