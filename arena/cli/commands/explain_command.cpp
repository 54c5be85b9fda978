#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/agents/planner/planner_agent.hpp"
#include "arena/agents/registry.hpp"
#include "arena/cli/commands/commands.hpp"
#include "arena/diagnostics/explain_text.hpp"
#include "arena/report/html/game_file.hpp"
#include "arena/report/html/playback.hpp"
#include "arena/text/strings.hpp"
#include "engine/protocol.hpp"

namespace turf {
namespace {

class ExplainCommand : public Subcommand {
  void declareOptions(Options& options) override {
    constexpr int kMaxGameCount = 1000000;
    options.setDescription("Show the planner's analysis of a position and the reason for each order",
                           "The replay may come from any bot. Turn numbers start at 1.");
    options.addPositional("FILE", file_, "a turf replay or a contest server replay");
    options.addOption("turn", turn_, "N", "the turn to explain").setRange(1, kMaxTurns);
    options.addOption("seat", seat_, "SEAT", "the seat to plan for").setChoices({"0", "1"});
    options.addOption("game", gameNumber_, "N", "the game number, if FILE contains several")
        .setRange(1, kMaxGameCount);
    options.addOption("bot", spec_, "BOT",
                      "@planner, a difficulty or style preset, or @chooser, with any parameters");
    options.addExample("turf explain game.json --turn 12 --seat 1");
    options.addExample("turf explain game.json --turn 12 --bot @turtle");
  }

  int run() override {
    const BuiltinBot bot = createBuiltinBot(spec_);
    const std::unique_ptr<Agent> agent = bot.makeAgent();
    const auto* planner = dynamic_cast<const PlannerAgent*>(agent.get());
    if (planner == nullptr)
      throw UsageError("--bot: expected a planner-based bot, got \"" + replaceControlCharacters(spec_) + '"');
    const GameRecord record = loadGame(readJsonFile(file_), file_, gameNumber_).record;
    const Playback playback(record);
    if (turn_ > static_cast<int>(playback.turns.size())) {
      throw std::runtime_error(fmt::format("--turn: expected at most {} (the game's turn count), got {}",
                                           playback.turns.size(), turn_));
    }
    // Replay the earlier turns to reproduce the agent's random generator state and its state across turns.
    Orders orders;
    for (int turn = 0; turn < turn_; ++turn) {
      SearchBudget budget(bot.limits, turn);
      orders = agent->selectOrders(playback.positions[turn].toPerspective(seat_), budget);
    }
    fmt::print("{}\nAnswer: {}\nPlayed: {}\n",
               formatExplanation(playback.positions[turn_ - 1], seat_, planner->getLastVariant()),
               formatOrders(orders),
               replaceControlCharacters(record.turns[turn_ - 1][seat_].line.value_or("(no answer)")));
    return kExitSuccess;
  }

  std::string file_;
  int turn_ = 1;
  int seat_ = 0;
  int gameNumber_ = 1;
  std::string spec_ = "@planner";
};

}  // namespace

std::unique_ptr<Subcommand> createExplainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace turf
