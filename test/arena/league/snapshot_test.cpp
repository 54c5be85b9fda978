#include <gmock/gmock.h>

#include "arena/storage/sqlite.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

class AddCommand : public CliTest {
 protected:
  AddCommand() { writeBot("idle", "echo WAIT"); }

  void expectSuccess(const std::string& script) const {
    const CompletedProcess completed = runShell("set -e\n" + script);
    EXPECT_TRUE(completed.isSuccess()) << completed.stderrText;
  }
  Json playAgainstIdleBot(const std::string& name) const {
    return runTurfJson("match " + name + " 'sh idle' -n 2" + kSmallMatchOptions);
  }
};

TEST_F(AddCommand, KeepsFilesThatAreLoadedLate) {
  writeBot("bot", "if [ $turn = 2 ]; then cat data/turn$turn || exit; else echo WAIT; fi");
  expectSuccess(
      "mkdir data; echo 'MOVE 1 0 0 1 0;MOVE 1 0 1 1 1' >data/turn2; turf add v1 'sh bot'; rm -r bot data");
  EXPECT_EQ(playAgainstIdleBot("V1")["wins"], 2);
}

TEST_F(AddCommand, RedirectsAbsoluteArgumentsAndSurvivesMove) {
  writeScriptedBot("bot", "$(cat \"${1#*=}\")");
  expectSuccess(
      "mkdir old; mv bot old; cd old; echo 2 >count; turf add v1 \"sh $PWD/bot --count=$PWD/count\"\n"
      "rm bot count; cd ..; mv old/turf.db* .");
  EXPECT_EQ(playAgainstIdleBot("v1")["wins"], 2);
}

TEST_F(AddCommand, MergeCopiesMembersAndRetirement) {
  writeScriptedBot("bot", "2");
  expectSuccess(
      "turf add v1 'sh bot' --db a.db; turf add v2 @random --db a.db; turf retire v2 --db a.db\n"
      "turf add v1 'sh idle' --db b.db; turf add v3 'sh idle' --db b.db; turf merge a.db a.db -o turf.db");
  EXPECT_THAT(runTurf("merge b.db -o turf.db").stderrText, testing::HasSubstr("v1 of b.db does not join"));
  expectSuccess("rm -r bot a.db* b.db*");
  EXPECT_EQ(playAgainstIdleBot("v1")["wins"], 2);
  EXPECT_EQ(Database(directory_ / "turf.db", false)
                .prepareQuery("SELECT group_concat(name || ':' || retired) FROM league_bots")
                .fetchScalar<std::string>(),
            "v1:0,v2:1,v3:0");
}

TEST_F(AddCommand, RefusesBotThatReadsOriginalFile) {
  writeBot("bot", "echo WAIT", ". " + directory_ / "idle" + " </dev/null");
  EXPECT_TRUE(failsWithError("add v1 'sh bot'", "still reads " + directory_ / "idle"));
  EXPECT_TRUE(std::filesystem::is_empty(directory_ / "turf.db.bots"));
}

TEST_F(AddCommand, CopiesBotOfAnotherGameAndIncludedFiles) {
  writeFile("bot", "exit 1");
  expectSuccess("echo 1 >.late; turf add v1 'sh bot' --include .late; test -f turf.db.bots/v1-*/$PWD/.late");
  EXPECT_TRUE(failsWithError("add v2 'sh bot' --include absent", "absent does not exist"));
}

TEST_F(AddCommand, LeavesInterpreterOfVersionManagerInPlace) {
  expectSuccess(
      "mkdir -p manager/shims project; echo 'exec sh \"$@\"' >manager/launch; cp idle project\n"
      "printf '#!/bin/sh\\n. %s/manager/launch' \"$PWD\" >manager/shims/lang; chmod +x manager/shims/lang\n"
      "PATH=$PWD/manager/shims:$PATH; cd project; turf add v1 'lang idle'\n"
      "test \"$(find turf.db.bots -type f -printf %f)\" = idle");
}

TEST_F(AddCommand, BuildsBotOfProjectFile) {
  writeScriptedBot("source", "2");
  writeFile("turf.toml", "[bots.current]\nbuild = 'cp source built'\nrun = 'sh built'\n");
  expectSuccess("mkdir sub; cd sub; turf add v1 current --db ../turf.db; rm ../source ../built");
  EXPECT_EQ(playAgainstIdleBot("v1")["wins"], 2);
}

TEST_F(AddCommand, RunsCopyOfBuiltinBotAfterSourcesChange) {
  expectSuccess("turf add v1 @greedy:work=1");
  const Json inProcess = playAgainstIdleBot("v1");
  Database(directory_ / "turf.db", false).executeSql("UPDATE league_bots SET builtin_digest = 'older'");
  EXPECT_EQ(playAgainstIdleBot("v1")["margin"], inProcess["margin"]);
  expectSuccess("find turf.db.bots -name turf-bot -delete");
  EXPECT_TRUE(failsWithError("match v1 @random -n 2", "turf-bot"));
}

TEST_F(AddCommand, ValidatesNames) {
  for (const char* name : {"../x", "a/b", ".", "'a b'", "@turf", "git:x"})
    EXPECT_TRUE(failsWithError(std::string("add ") + name + " @random", "NAME: expected")) << name;
  EXPECT_FALSE(fileExists("turf.db"));
  expectSuccess("turf add first 'sh idle'");
  EXPECT_TRUE(failsWithError("add FIRST 'sh idle'", "first is already in the league"));
  EXPECT_TRUE(failsWithError("retire first frist", "no bot named 'frist'"));
  EXPECT_TRUE(failsWithError("add first 'sh idle'", "first is already in the league"));
  expectSuccess("turf retire First; turf add first 'sh idle'");
}

}  // namespace
}  // namespace turf
