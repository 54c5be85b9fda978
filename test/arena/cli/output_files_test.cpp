// No output option of any command may replace a database, an input or another game's replay.
#include <gmock/gmock.h>

#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

TEST_F(CliTest, NoOutputReplacesADatabase) {
  ASSERT_TRUE(
      runShell("turf match @greedy @random -n 2 --map small.map --db results.db && ln -s results.db link "
               "&& cp results.db other.db && turf referee -p1 @greedy -p2 @random --replay game.json")
          .isSuccess());
  const std::string original = readFile("results.db");
  for (const std::string command :
       {"maps --seed 1 -o", "maps --seed 1 --json -o", "bundle -o", "report --db other.db -o",
        "replay game.json -o", "replay game.json --save", "referee -p1 @greedy -p2 @random -l",
        "referee -p1 @greedy -p2 @random --replay", "rectangles --chart", "compare --markdown",
        "compare --report"}) {
    EXPECT_TRUE(failsWithError(command + " link", "link is a results database")) << command;
    ASSERT_TRUE(readFile("results.db") == original) << command;
  }
}

TEST_F(CliTest, NoOutputReplacesAnInput) {
  writeScriptedBot("bot", "1");
  EXPECT_TRUE(failsWithError("maps small.map -o ./small.map", "is an input"));
  EXPECT_TRUE(failsWithError("referee -p1 'sh bot' -p2 @random -l bot", "is an input"));
  EXPECT_TRUE(
      failsWithError("referee -p1 @greedy -p2 @random -l game --replay ./game", "name the same file"));
}

TEST_F(CliTest, NoOutputReplacesAnotherGamesReplay) {
  const std::string referee = "referee -p1 @greedy -p2 @random --replay game.json --seed ";
  ASSERT_TRUE(runTurf(referee + "1").isSuccess());
  EXPECT_TRUE(runTurf(referee + "1").isSuccess());
  EXPECT_TRUE(failsWithError(referee + "2", "another game"));

  const CompletedProcess completed = runShell(
      "for bot in @greedy @rusher; do turf match $bot @random -n 2 --map small.map --replays games "
      ">/dev/null; "
      "done; ls games | wc -l");
  EXPECT_EQ(completed.stdoutText, "4\n");
}

TEST_F(CliTest, OutputToStandardOutputAppends) {
  runShell("echo first >log; turf maps small.map -o /dev/stdout >>log");
  EXPECT_THAT(readFile("log"), testing::StartsWith("first\nturf-map 1\n"));
}

}  // namespace
}  // namespace turf
