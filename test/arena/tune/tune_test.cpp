#include "arena/storage/sqlite.hpp"
#include "arena/tune/tunable_bot.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

class TuneCommandTest : public CliTest {
 protected:
  TuneCommandTest() {
    writeFile("bot.sh", "level=4\n[ $1 -gt 4 ] && exec turf-bot @greedy; exec turf-bot @random\n");
  }

  const std::string kTuneCommand =
      "tune 'sh bot.sh {level}' -p level=4,0,9 --league 1 --time-scale 1000 --batch 2 --rate 3 -n 12";
};

TEST_F(TuneCommandTest, TunesExternalBotResumesAndAppliesResult) {
  const Json result = runTurfJson(kTuneCommand + " --confirm 20 -j 1");
  EXPECT_GT(result["tuned"]["level"], 4);
  EXPECT_EQ(result["confirmed"], true);
  EXPECT_THAT(runTurf("results").stdoutText, testing::HasSubstr("seeds 1000006 to 1000015"));

  // Simulate a process that was killed after one SPSA iteration.
  Database(directory_ / "turf.db", false).executeSql("DELETE FROM tuning_values WHERE group_count > 2");
  const Json resumed = runTurfJson(kTuneCommand + " --confirm 20 -j 2");
  EXPECT_EQ(resumed["tuned"], result["tuned"]);
  EXPECT_EQ(resumed["confirmation"]["games_played"], 0);

  writeFile("moved-on.sh", "level=0\n");
  EXPECT_EQ(runTurf("apply --source moved-on.sh").exitStatus.code, 1);
  EXPECT_EQ(readFile("moved-on.sh"), "level=0\n");
  EXPECT_TRUE(runTurf("apply --source bot.sh").isSuccess());
  EXPECT_THAT(readFile("bot.sh"), testing::HasSubstr("level=" + result["tuned"]["level"].dump() + "\n"));
}

TEST_F(TuneCommandTest, DoesNotApplyUnconfirmedResult) {
  EXPECT_EQ(runTurfJson(kTuneCommand + " --confirm 2")["confirmed"], false);
  EXPECT_THAT(runTurf("apply --source bot.sh").stderrText, testing::HasSubstr("not confirmed"));
  EXPECT_THAT(readFile("bot.sh"), testing::HasSubstr("level=4\n"));
}

TEST(TunableBot, BuiltinSpecRoundTrips) {
  const TunableBot tunable("@planner:work=1", {});
  std::vector<double> maximumValues;
  for (const ParameterInfo& parameter : tunable.getParameters()) maximumValues.push_back(parameter.maximum);
  EXPECT_EQ(TunableBot(tunable.formatSpec(maximumValues), {}).getParameters().size(), maximumValues.size());
  const std::vector<double> parsedValues =
      TunableBot(tunable.formatSpec(maximumValues), {}).getInitialValues();
  for (size_t index = 0; index < maximumValues.size(); ++index)
    EXPECT_FLOAT_EQ(parsedValues[index], maximumValues[index]);
}

TEST(TunableBot, RejectsInvalidDeclarations) {
  EXPECT_THAT([] { return TunableBot("@planner", {"nothing"}); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("has no parameter 'nothing'")));
  EXPECT_THAT([] { return TunableBot("./bot {a}", {"b=1,0,2"}); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("has no {b}")));
  EXPECT_THAT([] { return TunableBot("./bot {a}", {"a=3,0,2"}); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("got 3 and [0, 2]")));
  EXPECT_THAT([] { return TunableBot("./bot {a}", {"a=1"}); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("NAME=START,MIN,MAX")));
  EXPECT_THAT([] { return TunableBot("./bot {a} {depth}", {"a=1,0,2"}); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("{depth} is not declared")));
  EXPECT_EQ(TunableBot("sh -c '${HOME}/bot {a} {}'", {"a=1,0,2"}).formatSpec({2}),
            "sh -c '${HOME}/bot 2 {}'");
}

}  // namespace
}  // namespace turf
