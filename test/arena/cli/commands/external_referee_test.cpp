#include <fmt/core.h>
#include <gmock/gmock.h>

#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

using testing::HasSubstr;

// A bot prints a number, which is its score. The bots `sh bot.sh N` print N.
class ExternalRefereeTest : public CliTest {
 protected:
  static constexpr const char* kMatch = "match 'sh bot.sh 7' 'sh bot.sh 3' -j 1 --referee 'sh referee.sh' ";
  static constexpr const char* kPrintScores = R"(printf '%s\n' $scores "seed=$seed")";

  ExternalRefereeTest() {
    writeFile("bot.sh", "echo $1\n");
    writeReferee(kPrintScores);
  }

  // `script` runs with $scores, $seed and $log set from cg-brutaltester's arguments.
  void writeReferee(const std::string& script) const {
    writeFile("referee.sh", R"sh(while [ $# -gt 0 ]; do
  case $1 in -p?) scores="$scores $($2 </dev/null)" ;; -d) seed=${2#seed=} ;; -l) log=$2 ;; esac; shift 2
done
echo $seed $scores >>games.txt
)sh" + script + '\n');
  }

  // Each bot responds once, to the seed. `ending` runs with the responses in $first and $second.
  void writeRelayReferee(const std::string& ending, const std::string& input = "$seed") const {
    writeFile(
        "referee.sh",
        "read -r _ seed; read -r _ count\nrequest() { printf '###Input %s\\n%s\\n###Output %s 1\\n' $1 " +
            input + " $1; }\nrequest 0; read -r first; request 1; read -r second\n" + ending + '\n');
  }

  testing::AssertionResult failsWithReferee(const std::string& script, const std::string& expectedMessage,
                                            const std::string& options = "") const {
    writeReferee(script);
    return failsWithError(kMatch + ("-n 2 " + options), expectedMessage);
  }

  // Runs a match with a results file, and returns the number of games that the referee played.
  int64_t countNewGames(const std::string& botA) const {
    writeFile("games.txt", "");
    runTurfJson("match '" + botA + "' 'sh bot.sh 3' -n 2 --referee 'sh referee.sh' --db results.db");
    return std::ranges::count(readFile("games.txt"), '\n');
  }
};

TEST_F(ExternalRefereeTest, PlaysEachSeedInEveryRotation) {
  EXPECT_EQ(runTurfJson(kMatch + std::string("--players 3 -n 6 --seed -1"))["wins"], 6);
  EXPECT_EQ(readFile("games.txt"), "-1 7 3 3\n-1 3 7 3\n-1 3 3 7\n0 7 3 3\n0 3 7 3\n0 3 3 7\n");
  EXPECT_EQ(runTurfJson(kMatch + std::string("--players 4 -n 4"))["score"], 1);
}

TEST_F(ExternalRefereeTest, SkipsNoiseAndTreatsNegativeScoreAsLoss) {
  writeReferee(R"(echo 'League level: 4.'; echo '2027-01-07 started'; echo '### 1 ###'; seq 30000 >&2
for score in $scores; do printf '%s\r\n' $((score - 4)); done; echo seed=$seed)");
  const Json summary = runTurfJson(kMatch + std::string("-n 2"));
  EXPECT_EQ(summary["wins"], 2);
  EXPECT_EQ(summary["forfeits"], Json({0, 0}));
}

TEST_F(ExternalRefereeTest, ReportsRefereeFailures) {
  EXPECT_TRUE(failsWithReferee("echo null; echo null", "on seed 1, the referee printed no scores"));
  EXPECT_TRUE(failsWithReferee("echo 1; echo 2; echo 3", "printed 3 scores, expected 2"));
  EXPECT_TRUE(
      failsWithReferee("echo 1; echo 2; echo NullPointerException >&2; exit 1", "NullPointerException"));
  EXPECT_TRUE(failsWithReferee("kill -SEGV $$", "was killed by signal 11"));
  EXPECT_TRUE(failsWithReferee(R"(echo '{"ranks":[0]}')", "expected 2 numbers"));
  EXPECT_TRUE(failsWithReferee("exec sleep 600", "--game-timeout", "--game-timeout 0.1"));
  EXPECT_TRUE(failsWithError("match true true --referee ./missing", "cannot start ./missing"));
}

TEST_F(ExternalRefereeTest, DetectsIgnoredSeed) {
  EXPECT_TRUE(failsWithReferee("echo $scores; echo seed=99", "ignores the seed: it reports seed 99"));
  EXPECT_EQ(runTurfJson(kMatch + std::string("-n 2 --unseeded"))["wins"], 2);
  EXPECT_TRUE(failsWithReferee("echo 1; echo $$", "ignores the seed"));
  writeFile("referee.sh", "echo map $$ | $2 >/dev/null; echo 1 2");
  EXPECT_TRUE(failsWithError(kMatch, "ignores the seed"));
  writeFile("referee.sh", "echo map $6 | $2 >/dev/null; echo 1 2");
  EXPECT_EQ(runTurfJson(kMatch + std::string("-n 2"))["games"], 2);
}

TEST_F(ExternalRefereeTest, RejectsInvalidUsage) {
  for (const std::string option : {"--map small.map", "--league 3", "--time-scale 2", "--memory 100"})
    EXPECT_TRUE(failsWithError(kMatch + option, option.substr(0, option.find(' ')) + " cannot be used"));
  EXPECT_TRUE(failsWithError("match @random @random --players 3", "--players requires --referee"));
  EXPECT_TRUE(failsWithError("match @random @random --memory 100", "--memory limits only"));
  EXPECT_TRUE(failsWithError("match @random true --referee 'sh referee.sh'", "built-in bot @random"));
  EXPECT_TRUE(failsWithError("match true true --referee 'ref {sede}'", "unknown placeholder {sede}"));
  EXPECT_TRUE(failsWithError("match true true --referee 'ref {p1} {p2}'", "no {seed}"));
  EXPECT_TRUE(failsWithError("match true true --referee 'ref {seed} {p1}'", "expected all of {p1} to {p2}"));
}

TEST_F(ExternalRefereeTest, StopsIfBotCannotStart) {
  writeReferee("echo 0 0; echo seed=$seed");
  EXPECT_TRUE(failsWithError("match ./missing true --referee 'sh referee.sh'", "cannot start ./missing"));
  EXPECT_TRUE(failsWithError("match 'sh missing' true --referee 'sh referee.sh'", "cannot start sh missing"));
}

TEST_F(ExternalRefereeTest, ExpandsPlaceholdersAndRunsQuotedBots) {
  writeFile("my bot.sh", "echo 9\n");
  writeFile("referee.sh", "$2; $3; echo seed=${1#--seed=}");
  for (const std::string bots : {"{p1} {P2}", "{PLAYERS}", "%P1% %P2%"}) {
    EXPECT_EQ(
        runTurfJson(R"(match "sh 'my bot.sh'" 'sh bot.sh 3' -n 2 --referee 'sh referee.sh --seed={seed} )" +
                    bots + "'")["wins"],
        2);
  }
}

TEST_F(ExternalRefereeTest, StoresGamesOfQuotedBotsAndOfSeedCheck) {
  writeFile("my bot.sh", "echo 9\n");
  writeFile("referee.sh", "for bot in \"$2\" \"$4\"; do echo map | $bot | grep . || echo 0; done");
  EXPECT_EQ(
      runTurfJson(
          R"(match "sh 'my bot.sh'" 'sh bot.sh 3' -n 4 -j 1 --referee 'sh referee.sh' --db a.db)")["wins"],
      4);
}

TEST_F(ExternalRefereeTest, BaselineKeepsIdentityAfterItsCopyIsEdited) {
  runShell("echo 'echo 1' | tee new.sh >old.sh");
  const std::string match = "match 'sh new.sh' 'sh old.sh' -n 2 --referee 'sh referee.sh' --db results.db";
  runTurfJson(match);
  writeFile("new.sh", "echo 22\n");
  runTurfJson(match);
  const Json results = runTurfJson("results results.db");
  EXPECT_EQ(results["runs"][0]["bots"][1], "sh old.sh");
  EXPECT_EQ(results["runs"][1]["bots"][1], "sh old.sh");
}

TEST_F(ExternalRefereeTest, StoresJsonResultsAndMetrics) {
  writeReferee(R"sh(set -- $scores; echo '[INFO] starting'; cat <<END
{"ranks": [$(($1 < $2)), $(($2 < $1))], "errors": [$(($1 < $2)), $(($2 < $1))],
 "test_data": {"seed": $seed, "width": 21}, "player_data": [{"depth": $1}, {"depth": $2}],
 "attributes": [{"name": "nodes", "player": 0, "turn": null, "value": "55"}]}
END
printf %s '{"errors": {"1": [null, "[PDATA] speed = 4\n"]}}' >"$log")sh");
  const Json summary = runTurfJson(kMatch + std::string("-n 2 --db results.db"));
  EXPECT_EQ(summary["wins"], 2);
  EXPECT_EQ(summary["forfeits"], Json({0, 2}));
  const std::string exported = runTurf("export results.db").stdoutText;
  for (const char* name : {"width", "depth", "nodes", "speed"}) EXPECT_THAT(exported, HasSubstr(name));
}

TEST_F(ExternalRefereeTest, ReadsForfeitsFromEngineLog) {
  writeReferee(
      R"(echo '{"tooltips": [{"text": "$1 timeout!", "event": 1}]}' >"$log"; echo 5 -1; echo seed=$seed)");
  const Json summary = runTurfJson(kMatch + std::string("-n 2"));
  EXPECT_EQ(summary["forfeits"], Json({1, 1}));
  EXPECT_EQ(summary["first_forfeits"][0]["cause"], "timeout");
}

TEST_F(ExternalRefereeTest, AgreesWithBuiltinReferee) {
  const std::string match = "match @greedy @random -n 4 --seed 7";
  EXPECT_EQ(runTurfJson(match + " --referee 'turf referee'")["margin"], runTurfJson(match)["margin"]);
}

TEST_F(ExternalRefereeTest, ComparesGitVersions) {
  runShell(
      "git init -q && echo 'echo 5' >mine.sh && git add mine.sh && "
      "git -c user.name=test -c user.email=test@example.com commit -qm Base && echo 'echo 4' >mine.sh");
  const Json summary =
      runTurfJson("compare --build true --run 'sh mine.sh' -n 20 --referee 'sh referee.sh'", 1);
  EXPECT_EQ(summary["losses"], 20);
}

TEST_F(ExternalRefereeTest, PlaysLeagueMembersByName) {
  EXPECT_TRUE(runTurf("add first 'sh bot.sh 7' --db results.db").isSuccess());
  writeFile("bot.sh", "echo 5\n");
  EXPECT_EQ(runTurfJson("match first 'sh bot.sh' -n 2 --referee 'sh referee.sh' --db results.db")["wins"], 2);
}

TEST_F(ExternalRefereeTest, KeepsEachLog) {
  writeReferee(std::string(R"(echo "log of$scores" >"$log"; )") + kPrintScores);
  runTurfJson(kMatch + std::string("-n 2 --replays logs"));
  EXPECT_EQ(runShell("cat logs/seed-1-seat-0-* logs/seed-1-seat-1-*").stdoutText, "log of 7 3\nlog of 3 7\n");
}

TEST_F(ExternalRefereeTest, SavesEachStoredLogOnce) {
  runTurfJson(kMatch + std::string("-n 2 --db results.db"));
  for (int repetition = 0; repetition < 2; ++repetition)
    runTurfJson("results results.db --side B --replays logs");
  EXPECT_EQ(runShell("ls logs | wc -l").stdoutText, "2\n");
}

TEST_F(ExternalRefereeTest, ListsEachDimensionOnce) {
  // `lead` is equal in both games of seed 2 only, so it is a metric and no attribute.
  writeReferee(kPrintScores +
               std::string("; set -- $scores; echo width=$((seed % 2)); echo lead=$((seed == 2 ? 0 : $1))"));
  runTurfJson(kMatch + std::string("-n 6 --db results.db"));
  const std::string rows = runShell(
                               "turf results results.db | grep -o '^ "
                               "*\\(seat\\|[a-z.]*width\\|[a-z.]*lead\\) ' | tr -d ' ' | uniq")
                               .stdoutText;
  EXPECT_EQ(rows, "width\nseat\ngame.lead\n");
  EXPECT_EQ(runTurfJson("results results.db --run 1 --where lead=7")["scores"][0]["games"], 2);
}

TEST_F(ExternalRefereeTest, ProbeSendsNoInputOfBuiltinGame) {
  writeFile("bot.sh", "read -r line && echo \"$line\" >>input.txt; echo $1\n");
  runTurfJson(kMatch + std::string("-n 2 --db results.db"));
  EXPECT_TRUE(runTurf("add v1 'sh bot.sh 7' --referee 'sh referee.sh'").isSuccess());
  EXPECT_EQ(runShell("find . -name input.txt").stdoutText, "");
}

TEST_F(ExternalRefereeTest, RelaysOldProtocol) {
  writeFile("bot.sh", "read -r _; [ $1 = 0 ] || echo $1\n");
  writeRelayReferee(R"([ $first -gt $second ] && echo '###End 0 1' || echo '###End 1 0')");
  EXPECT_EQ(runTurfJson(kMatch + std::string("-n 4"))["wins"], 4);
  const Json crash =
      runTurfJson("match 'sh bot.sh 0' 'sh bot.sh 3' -n 2 --referee 'sh referee.sh' --protocol relay");
  EXPECT_EQ(crash["losses"], 2);
  EXPECT_EQ(crash["forfeits"], Json({2, 0}));
  writeRelayReferee("echo '###End 01'");
  EXPECT_EQ(runTurfJson(kMatch + std::string("-n 2"))["draws"], 2);
  writeRelayReferee("echo '###End 0'");
  EXPECT_TRUE(failsWithError(kMatch, "expected each seat"));
  writeRelayReferee("");
  EXPECT_TRUE(failsWithError(kMatch, "without ###End"));
  writeRelayReferee("echo '###End 01'", "$$");
  EXPECT_TRUE(failsWithError(kMatch, "ignores the seed"));
}

TEST_F(ExternalRefereeTest, RelaysNonemptyResponseForEliminatedBot) {
  writeFile("bot.sh", "read -r _; echo $1\n");
  writeRelayReferee(R"([ -n "$first" ] && [ -n "$second" ] && echo '###End 012')");
  EXPECT_EQ(runTurfJson("match false 'sh bot.sh 3' -n 3 --players 3 --referee 'sh referee.sh'")["forfeits"],
            Json({2, 0}));
}

TEST_F(ExternalRefereeTest, GivesJavaScriptBotsContestGlobals) {
  writeFile("bot.sh", "case $NODE_OPTIONS in *readline*) echo $1 ;; *) echo 0 ;; esac\n");
  EXPECT_EQ(runTurfJson(kMatch + std::string("-n 2"))["wins"], 2);
}

TEST_F(ExternalRefereeTest, KillsDescendantsAfterGame) {
  writeReferee(std::string("setsid sleep 600 & echo $! >pid; ") + kPrintScores);
  runTurfJson(kMatch + std::string("-n 2"));
  EXPECT_FALSE(runShell("kill -0 $(cat pid)").isSuccess());
}

TEST_F(ExternalRefereeTest, PlaysAgainOnlyIfUsedFileChanged) {
  // Only a real game makes the bot read its weights, since the probe keeps stdin open.
  writeFile("late.sh", "read -r _ || cat weights.txt\n");
  writeFile("weights.txt", "5\n");
  writeFile("rules.txt", "1\n");
  writeReferee(std::string("read -r _ <rules.txt; ") + kPrintScores);
  EXPECT_EQ(countNewGames("sh late.sh"), 2);
  EXPECT_EQ(countNewGames("sh bot.sh 7"), 2);
  EXPECT_EQ(countNewGames("sh late.sh"), 0);
  writeFile("weights.txt", "66\n");
  EXPECT_EQ(countNewGames("sh late.sh"), 2);
  EXPECT_EQ(countNewGames("sh bot.sh 7"), 0);
  writeFile("rules.txt", "22\n");
  EXPECT_EQ(countNewGames("sh bot.sh 7"), 2);
  EXPECT_EQ(countNewGames("sh bot.sh 7"), 0);
}

TEST_F(ExternalRefereeTest, AddsJavaFlagsAndSharesClassArchive) {
  writeFile("java", R"(#!/bin/sh
echo "$*" >>calls.txt
for flag; do case $flag in -XX:ArchiveClassesAtExit=*) : >"${flag#*=}" ;; esac; done
printf '2\n1\nseed=1\n')");
  runShell("chmod +x java");
  runTurfJson("match true true -n 2 --referee './java -XX:+UseG1GC -jar referee.jar'");
  EXPECT_THAT(readFile("calls.txt"),
              testing::ContainsRegex("TieredStopAtLevel=1.*ArchiveClassesAtExit.*SharedArchiveFile"));
  EXPECT_THAT(readFile("calls.txt"), testing::Not(HasSubstr("SerialGC")));
  EXPECT_THAT(readFile("calls.txt"), HasSubstr("--add-opens=java.base/java.lang=ALL-UNNAMED"));
}

TEST_F(ExternalRefereeTest, RunsLeagueShardsAndSprtFromProjectFile) {
  writeFile("turf.toml",
            "referee = 'sh referee.sh'\nplayers = 3\n[bots]\nnew = 'sh bot.sh 7'\nold = 'sh bot.sh 3'\n");
  EXPECT_EQ(runTurfJson("match new old --sprt 0,200")["sprt"]["result"], "H1");
  EXPECT_THAT(runTurf("league new old 'sh bot.sh 5' -n 3").stdoutText, HasSubstr("new"));
  for (const std::string shard : {"1", "2"})
    runTurfJson(fmt::format("match new old -n 6 --shard {0}/2 --db {0}.db", shard));
  EXPECT_TRUE(runTurf("merge 1.db 2.db -o all.db").isSuccess());
  writeFile("games.txt", "");
  EXPECT_EQ(runTurfJson("match new old -n 6 --db all.db")["wins"], 6);
  EXPECT_EQ(readFile("games.txt"), "");
  EXPECT_TRUE(failsWithError("match new old --time-scale 2", "--referee (from turf.toml)"));
}

TEST_F(ExternalRefereeTest, TunesBySelfPlayAndAgainstPool) {
  for (const std::string pool : {"", "--opponent 'sh bot.sh 20' --opponent 'sh bot.sh 24'"}) {
    const Json result = runTurfJson(
        "tune 'sh bot.sh {x}' -p x=20,0,100 --rate 5 -n 48 --batch 2 --confirm 24 --referee 'sh "
        "referee.sh' " +
        pool);
    EXPECT_EQ(result["games"], 48);
    EXPECT_GT(result["tuned"]["x"], 24) << pool;
    EXPECT_EQ(result["confirmed"], true) << pool;
  }
}

}  // namespace
}  // namespace turf
