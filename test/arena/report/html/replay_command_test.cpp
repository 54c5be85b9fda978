#include <gmock/gmock.h>

#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ReplayCommand : public CliTest {
 protected:
  void SetUp() override {
    ASSERT_EQ(runTurf("referee -p1 @greedy -p2 @random --map small.map --replay game.json").exitStatus.code,
              0);
  }
};

TEST_F(ReplayCommand, RefusesUnusableOptionsBeforeWriting) {
  for (const auto& [options, expectedMessage] : std::vector<std::pair<std::string, std::string>>{
           {"--time-scale 2", "--play"},
           {"--until 2 -o out", "--until selects the turns to print, but --output"},
           {"--until 2 --save out", "--until selects the turns to print, but --save"},
           {"--until 2 --play @greedy -o out", "--until selects the turns to print"},
           {"--turn 2 --save out", "--turn with --save requires"},
           {"--save out -o ./out", "--output and --save name the same file"},
           {"--save ./game.json", "input"},
           {"--turn 200 --save out -o page.html", "--turn: expected at most"},
           {"--until 200 --input 0 --save out", "--until: expected at most"},
           {"--turn 3 --until 2", "--until: expected at least --turn (3)"},
           {"--game 2 -o out", "has no game 2"},
           {"--turn 3 --play 'echo oops' --time-scale 1000 --save out", "the game ended before --turn 3"}}) {
    EXPECT_TRUE(failsWithError("replay game.json " + options, expectedMessage)) << options;
    EXPECT_FALSE(fileExists("out")) << options;
  }
}

TEST_F(ReplayCommand, PrintsTurnRangeOfResumedGame) {
  EXPECT_THAT(runTurf("replay game.json --turn 2 --until 3 --play @greedy --time-scale 1000").stdoutText,
              AllOf(Not(HasSubstr("Turn 1 of")), HasSubstr("Turn 2 of"), HasSubstr("Turn 3 of"),
                    Not(HasSubstr("Turn 4 of")), HasSubstr("@greedy from turn 2")));
}

TEST_F(ReplayCommand, WritesEveryRequestedOutput) {
  EXPECT_THAT(runTurf("replay game.json --turn 2 --save copy.json -o page.html").stdoutText,
              AllOf(HasSubstr("copy.json: "), HasSubstr("page.html: ")));
  EXPECT_EQ(readFile("copy.json"), readFile("game.json"));
  const std::string input = runTurf("replay game.json --input 1 --until 2 --save other.json").stdoutText;
  EXPECT_EQ(input, runTurf("replay other.json --input 1 --until 2").stdoutText);
}

}  // namespace
}  // namespace turf
