#include "arena/diagnostics/rectangles.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

double getParameterDefault(const std::string& spec, const std::string& name) {
  for (const ParameterInfo& parameter : describeBuiltinBot(spec).parameters) {
    if (parameter.name == name) return parameter.defaultValue;
  }
  throw std::runtime_error(spec + " has no parameter " + name);
}

TEST(Presets, CombineAndAreOverriddenByParameters) {
  EXPECT_GT(getParameterDefault("@easy", "reserve"), getParameterDefault("@normal", "reserve"));
  EXPECT_EQ(getParameterDefault("@spender:level=Easy", "reserve"), getParameterDefault("@easy", "reserve"));
  EXPECT_EQ(getParameterDefault("@easy:persona=spender", "burst"), getParameterDefault("@spender", "burst"));
  EXPECT_EQ(getParameterDefault("@easy:level=expert", "reserve"), 0);
  EXPECT_EQ(getParameterDefault("@planner:burst=7,persona=spender", "burst"), 7);
  EXPECT_THAT([] { return createBuiltinBot("@planner:level=eazy"); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("did you mean easy?")));
  EXPECT_THAT([] { return createBuiltinBot("@chooser:evaluator=best"); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("unknown evaluator 'best'")));
}

TEST(Presets, StayWithinParameterRanges) {
  for (const BotInfo& bot : listBuiltinBots()) {
    for (const ParameterInfo& parameter : describeBuiltinBot("@" + bot.name).parameters) {
      EXPECT_TRUE(parameter.defaultValue >= parameter.minimum && parameter.defaultValue <= parameter.maximum)
          << bot.name << ' ' << parameter.name;
    }
  }
}

TEST(Rectangles, WidthOneMarginDependsOnLengthParity) {
  const BuiltinBot bot = createBuiltinBot(kRectangleBotSpec);
  for (const int length : {11, 17, 23}) {
    const int oddLengthMargin = playRectangle(bot, 1, length, kMaxTrialMatter).margin;
    const int evenLengthMargin = playRectangle(bot, 1, length + 1, kMaxTrialMatter).margin;
    EXPECT_EQ(std::min(oddLengthMargin, evenLengthMargin), 2) << length;
    EXPECT_EQ(std::max(oddLengthMargin, evenLengthMargin), 3) << length;
  }
}

TEST(Rectangles, FitRecoversKnownModel) {
  const MaterialModel expectedModel = {40, 3, 5, 0.5F, 0.2F};
  RectangleResults results;
  for (const int width : {1, 5, 12}) {
    for (const int length : {8, 24}) {
      for (const int lead : {1, 4, 9, 19}) {
        const float tiles =
            expectedModel.predictTileMargin(static_cast<float>(lead), static_cast<float>(width), length / 2);
        results.push_back(
            {width, length, kStartMatter + kPurchaseCost * lead, static_cast<int>(std::lround(tiles))});
      }
    }
  }
  EXPECT_LT(computeRmse(fitMaterialModel(results), results), 1);
}

using DiagnosticCommands = CliTest;

TEST_F(DiagnosticCommands, RectanglesPlaysAllCasesAndWritesChart) {
  EXPECT_EQ(runTurfJson("rectangles --length 6 --chart chart.svg")["games"].size(), 12 * 20);
  EXPECT_THAT(readFile("chart.svg"), testing::HasSubstr("width 12"));
}

TEST_F(DiagnosticCommands, ExplainReproducesPlannerOrders) {
  ASSERT_EQ(runTurf("referee -p1 @greedy -p2 @planner:work=50 --seed 3 --replay game.json").exitStatus.code,
            0);
  const std::string text = runTurf("explain game.json --turn 7 --seat 1 --bot @planner:work=50").stdoutText;
  for (const char* expectedText :
       {"Boundary: size", "Demands", "Targets", "Recycler prices", "makes for", "passes"})
    EXPECT_THAT(text, testing::HasSubstr(expectedText));
  const auto getLineAfter = [&](const std::string& label) {
    const size_t start = text.find(label) + label.size();
    return text.substr(start, text.find('\n', start) - start);
  };
  EXPECT_EQ(getLineAfter("Answer: "), getLineAfter("Played: "));
  EXPECT_TRUE(failsWithError("explain game.json --bot @greedy", "expected a planner-based bot"));
  EXPECT_TRUE(failsWithError("explain game.json --turn 200", "(the game's turn count), got 200"));
}

TEST_F(DiagnosticCommands, HabitsDistinguishesStylePresets) {
  const Json statistics = runTurfJson("habits @rusher:work=1 @economist:work=1,noRush=15 -n 10");
  EXPECT_LT(statistics["earliest_attack"][0], 15);
  EXPECT_GT(statistics["earliest_attack"][1], 15);
  EXPECT_LT(statistics["recyclers"][0], statistics["recyclers"][1]);
  for (const char* errorMetric : {"skipped_orders", "robots_onto_grass", "tiles_unfilled"})
    EXPECT_EQ(statistics[errorMetric], Json({0, 0})) << errorMetric;
}

TEST_F(DiagnosticCommands, HabitsCountsOrderErrors) {
  writeFile("slip.map", "turf-map 1\n8a1 1 . 8b\n8 8ar . 8\n");
  writeBot("slip.sh", "if [ $turn = 1 ]; then echo 'MOVE 1 0 0 1 0;SPAWN 9 0 0'; else echo WAIT; fi");
  const Json statistics = runTurfJson("habits 'sh slip.sh' @planner -n 2 --map slip.map --time-scale 1000");
  EXPECT_EQ(statistics["robots_onto_grass"], Json({1, 0}));
  EXPECT_EQ(statistics["skipped_orders"], Json({3, 0}));
  EXPECT_EQ(statistics["tiles_unfilled"][1], 0);
  EXPECT_GT(statistics["tiles_unfilled"][0], 0);
}

TEST_F(DiagnosticCommands, RateRanksBotAmongBaselines) {
  // On small maps, @greedy is too close to @easy for six games.
  const Json result = runTurfJson("rate @greedy:seed=1 -n 6 --time-scale 1000");
  EXPECT_LT(result["elo"].get<double>() + result["elo_error"].get<double>() / 2, 0);
  EXPECT_THAT(result["standing"], testing::HasSubstr("@greedy"));
  EXPECT_THAT(result["hardest_style"], testing::HasSubstr("level=easy"));
}

TEST_F(DiagnosticCommands, BotReportsMalformedInputAndExitsWithStatusTwo) {
  for (const char* bot : {"", "@planner"}) {
    const CompletedProcess run = runShell(std::string("printf '2 1\\n10 10\\n8 1 x\\n' | turf-bot ") + bot);
    EXPECT_EQ(run.exitStatus.code, 2);
    EXPECT_THAT(run.stderrText, testing::HasSubstr("line 3"));
  }
}

}  // namespace
}  // namespace turf
