#include <gmock/gmock.h>

#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

TEST_F(CliTest, ProjectFileGivesDefaultsThatTheCommandLineOverrides) {
  writeFile("turf.toml",
            "\xEF\xBB\xBFgames = 2\r\nmap = 'small.map'\r\ndb = 'all.db'\r\n[match]\r\ngames = 4\r\njson = "
            "true\r\n");
  const CompletedProcess completed = runShell("mkdir sub && cd sub && turf match @greedy @random");
  EXPECT_THAT(completed.stdoutText, testing::HasSubstr(R"("games":4)")) << completed.stderrText;
  EXPECT_TRUE(fileExists("all.db"));
  EXPECT_EQ(runTurfJson("match @greedy @random -n 6").at("games"), 6);
  EXPECT_THAT(runTurf("match @greedy @random --no-json").stdoutText, testing::Not(testing::StartsWith("{")));
}

TEST_F(CliTest, ProjectFileNamesAndBuildsBots) {
  writeScriptedBot("source", "3");
  writeFile("turf.toml",
            "games = 2\nmap = 'small.map'\ntime-scale = 1000\n[bots]\nold = '@random'\n"
            "new = { run = 'sh built', build = 'cp source built; echo once >> builds' }\n"
            "broken = { run = 'sh built', build = 'echo syntax error; false' }\n");
  const CompletedProcess completed = runShell("mkdir sub && cd sub && turf match new OLD --json");
  ASSERT_TRUE(completed.isSuccess()) << completed.stderrText;
  EXPECT_THAT(completed.stdoutText, testing::HasSubstr(R"("forfeits":[0,0])"));
  EXPECT_THAT(completed.stdoutText, testing::HasSubstr(R"("new")"));
  EXPECT_EQ(readFile("builds"), "once\n");
  EXPECT_TRUE(failsWithError("match broken old", "syntax error"));
}

TEST_F(CliTest, ProjectFileErrorsNameTheLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"\ntime_scale = 2",
            R"(line 2: unknown key "time_scale" at the top level; the nearest valid key is time-scale)"},
           {"[match]\nGAMES = 2",
            R"(line 2: unknown key "GAMES" in [match]; the nearest valid key is games)"},
           {"[mtach]", "nearest valid key is match"},
           {"[bots.a]\nrun = 'x'\nbiuld = 'y'", "nearest valid key is build"},
           {"[bots.a]\nbuild = 'y'", "line 1: bot a: expected a command"},
           {"[match]\ngames = 0", "line 2: games, for `turf match`: expected a value in"},
           {"json = 'yes'", "expected true or false"},
           {"games = [1, 2]", "expected one value"},
           {"db = ''", "got an empty string"},
           {"output = 'x'", "different meanings"},
           {"\n\ndb = results.db", "turf.toml, line 3: "}}) {
    writeFile("turf.toml", text);
    EXPECT_TRUE(failsWithError("maps --seed 1", message));
  }
  EXPECT_TRUE(runTurf("maps --help").isSuccess());
  EXPECT_TRUE(runTurf("completion bash").isSuccess());
}

}  // namespace
}  // namespace turf
