// Failure modes reported by users of other arenas, each reproduced with a real subprocess.
#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include "arena/game/builtin_runner.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

using testing::HasSubstr;

class ProcessPlayerTest : public CliTest {
 protected:
  // The opponent has a node limit, so it cannot time out.
  Json playAgainstRandom(const std::string& bot, const std::string& options = kSmallMatchOptions) const {
    return runTurfJson("match " + quoteShellArgument(bot) + " @random:work=1 -n 2" + options);
  }

  static testing::AssertionResult hasForfeits(const Json& result, const std::string& expectedReason,
                                              const std::string& expectedDetail) {
    if (result["forfeits"] != Json({2, 0}) || result["losses"] != 2 ||
        result["first_forfeits"][0]["cause"] != expectedReason ||
        !result["first_forfeits"][0]["detail"].get<std::string>().contains(expectedDetail)) {
      return testing::AssertionFailure() << result["first_forfeits"];
    }
    return testing::AssertionSuccess();
  }

  // The bots append their PIDs to the file "ids".
  std::vector<int> readPids() const {
    std::ifstream file(directory_ / "ids");
    return {std::istream_iterator<int>(file), {}};
  }
  bool haveAllExited() const {
    for (const int pid : readPids()) {
      if (kill(pid, 0) == 0) return false;
    }
    return true;
  }
};

TEST_F(ProcessPlayerTest, KillsDescendantsInOtherSessions) {
  writeBot("bot", "echo WAIT",
           "trap '' TERM HUP; sleep 600 & echo $! >>ids; setsid sleep 600 & echo $! $$ >>ids");
  EXPECT_EQ(playAgainstRandom("sh bot")["forfeits"], Json({0, 0}));
  EXPECT_EQ(readPids().size(), 6);
  EXPECT_TRUE(haveAllExited());
}

TEST_F(ProcessPlayerTest, KillsDescendantsBeforeNextGame) {
  writeFile("ids", "");
  writeBot("bot", "echo WAIT",
           "for id in $(cat ids); do [ -e /proc/$id ] && exit 1; done; (setsid sleep 600 & echo $! >>ids)");
  EXPECT_EQ(playAgainstRandom("sh bot")["forfeits"], Json({0, 0}));
  EXPECT_EQ(readPids().size(), 2);
}

TEST_F(ProcessPlayerTest, PlaysBotWhoseLauncherHasExited) {
  writeBot("bot", "echo WAIT");
  EXPECT_EQ(playAgainstRandom("setsid --fork sh bot")["forfeits"], Json({0, 0}));
}

TEST_F(ProcessPlayerTest, QuotesEndOfLongStderr) {
  writeFile("bot", "seq 50000 >&2; echo 'giving up' >&2; echo '    at main' >&2; exit 1");
  EXPECT_TRUE(hasForfeits(playAgainstRandom("sh bot"), "crash", "status 1: 49999 | 50000 | giving up"));
}

TEST_F(ProcessPlayerTest, ProvidesServerGlobalsToNodeThroughWrapper) {
  if (!runShell("node --version").isSuccess()) GTEST_SKIP() << "node is not installed";
  writeFile("bot.js",
            "const [w, h] = readline().split(' ');\n"
            "for (;;) { for (let i = 0; i <= w * h; i++) readline(); printErr('log'); print('WAIT'); }");
  writeFile("wrapper", "node bot.js");
  EXPECT_EQ(playAgainstRandom("sh wrapper")["forfeits"], Json({0, 0}));
}

TEST_F(ProcessPlayerTest, DoesNotChargeStoppedBot) {
  writeBot("bot", "[ $turn = 2 ] && { (sleep 0.7; kill -CONT $$) & kill -STOP $$; }; echo WAIT");
  EXPECT_EQ(runTurf("referee -p1 'sh bot' -p2 @random:work=1 --map small.map --time-scale 10")
                .stdoutText.find("-1"),
            std::string::npos);
}

TEST_F(ProcessPlayerTest, TimesOutBusyLoop) {
  EXPECT_TRUE(hasForfeits(playAgainstRandom("sh -c 'while :; do :; done'", " --time-scale 0.02"), "timeout",
                          "within 20 ms"));
}

TEST_F(ProcessPlayerTest, KillsDescendantsAfterSigkill) {
  writeFile("bot", "(setsid sleep 600 & echo $! >>ids); timeout 600 sleep 600 & echo $! $$ >>ids; wait");
  const auto process = startTurf(std::string("match 'sh bot' @random") + kSmallMatchOptions);
  ASSERT_TRUE(waitUntil([&] { return readPids().size() == 3; }));
  ASSERT_FALSE(haveAllExited());
  kill(process->getPid(), SIGKILL);
  EXPECT_TRUE(waitUntil([&] { return haveAllExited(); }));
}

TEST_F(ProcessPlayerTest, SigintCancelsPendingTurn) {
  writeFile("bot", "echo $$ >>ids; exec sleep 600");
  const auto process = startTurf(std::string("match 'sh bot' @random --json") + kSmallMatchOptions);
  ASSERT_TRUE(waitUntil([&] { return !readPids().empty(); }));
  kill(process->getPid(), SIGINT);
  ASSERT_TRUE(waitUntil([&] { return process->pollExitStatus().has_value(); }));
  EXPECT_EQ(process->waitForExit().code, 130);
  EXPECT_EQ(parseJson(readFile("out"), "out")["games"], 0);
  EXPECT_TRUE(haveAllExited());
}

TEST_F(ProcessPlayerTest, TimesOutWithoutResponse) {
  EXPECT_TRUE(hasForfeits(playAgainstRandom("sleep 600", " --time-scale 0.02"), "timeout", "within 20 ms"));
}

TEST_F(ProcessPlayerTest, TimeoutIncludesBlockedWrite) {
  // The bot responds without reading, so its stdin pipe fills.
  EXPECT_TRUE(hasForfeits(runTurfJson("match 'yes WAIT' @greedy:work=1 -n 2 --seed 14 --time-scale 2"),
                          "timeout", "does not read its input"));
}

TEST_F(ProcessPlayerTest, DetectsCrashBeforeTimeout) {
  writeBot("bot", "[ $turn = 3 ] && { echo 'index out of range' >&2; kill -SEGV $$; }; echo WAIT");
  EXPECT_TRUE(hasForfeits(playAgainstRandom("sh bot"), "crash",
                          "signal 11 (Segmentation fault): index out of range"));
  EXPECT_TRUE(hasForfeits(playAgainstRandom("false"), "crash", "exited with status 1"));
  EXPECT_TRUE(hasForfeits(playAgainstRandom("sh -c 'exec sleep 600 >&-'"), "crash", "closed its output"));
}

TEST_F(ProcessPlayerTest, SanitizesInvalidResponseInForfeitDetail) {
  writeBot("bot", R"(printf 'WAIT;mo\033ve\377\n')");
  EXPECT_TRUE(hasForfeits(playAgainstRandom("sh bot"), "bad-answer", "'mo?ve\uFFFD' is not a command"));
}

TEST_F(ProcessPlayerTest, EnforcesOutputLimit) {
  EXPECT_TRUE(hasForfeits(playAgainstRandom("cat /dev/zero"), "output", "over 10000 bytes"));
  writeBot("bot", "printf 'WAIT%9996s\\n' ''");
  EXPECT_EQ(playAgainstRandom("sh bot")["forfeits"], Json({0, 0}));
}

TEST_F(ProcessPlayerTest, EnforcesMemoryLimitAcrossProcessGroup) {
  // tail buffers the entire unterminated line.
  writeFile("bot", "(head -c 40000000 /dev/zero; sleep 600) | tail");
  EXPECT_TRUE(hasForfeits(playAgainstRandom("sh bot", kSmallMatchOptions + std::string(" --memory 20")),
                          "memory", "over 20 MB"));
}

TEST_F(ProcessPlayerTest, DrainsAndTruncatesLargeStderr) {
  writeBot("bot",
           "[ $turn = 1 ] && yes chatter | head -n 50000 >&2; echo \"[PDATA] last = $turn\" >&2; echo WAIT");
  EXPECT_EQ(
      playAgainstRandom("sh bot", kSmallMatchOptions + std::string(" --replays saved --db r.db"))["forfeits"],
      Json({0, 0}));
  runShell("cp saved/pair-1-seat-0-*.json saved.json");
  const GameRecord record = readReplay(directory_ / "saved.json");
  EXPECT_EQ(record.turns[0][0].stderrText.size(), kMaxLogBytes);
  EXPECT_TRUE(record.turns[0][0].stderrText.ends_with("last = 1\n"));
  EXPECT_THAT(runTurf("export r.db --format jsonl").stdoutText,
              HasSubstr("{\"player\":{\"last\":" + std::to_string(record.turns.size())));
}

TEST_F(ProcessPlayerTest, DrainsStderrDuringOpponentTurn) {
  writeBot("talker", "echo WAIT; [ $turn = 1 ] && yes chatter | head -n 50000 >&2; : >talked");
  writeBot("listener", "until [ -e talked ]; do sleep 0.01; done; echo WAIT");
  EXPECT_EQ(runTurf("referee -p1 'sh talker' -p2 'sh listener' --map small.map --time-scale 60").stdoutText,
            "1\n1\n");
}

TEST_F(ProcessPlayerTest, DefaultsJobCountToCoreCount) {
  writeBot("bot", "[ $turn = 20 ] && rmdir playing; echo WAIT", "mkdir playing || exit 1");
  writeBot("idle", "echo WAIT");
  const CompletedProcess process =
      runShell("taskset -c " + std::to_string(sched_getcpu()) +
               " turf match 'sh bot' 'sh idle' -n 8 --map small.map --time-scale 1000 --json");
  EXPECT_EQ(parseJson(process.stdoutText, process.stderrText)["forfeits"], Json({0, 0}));
}

TEST_F(ProcessPlayerTest, ReportsTurnTimes) {
  writeBot("bot", "[ $turn = 2 ] && sleep 0.03; echo WAIT");
  EXPECT_GE(playAgainstRandom("sh bot")["worst_turn_ms"][0], 30);
}

TEST_F(ProcessPlayerTest, AbortsRunOnSpawnError) {
  writeFile("unmarked", "echo WAIT");
  EXPECT_TRUE(failsWithError("match ./missing @random", "cannot start ./missing: No such file"));
  EXPECT_TRUE(failsWithError("match @random ./unmarked", "Permission denied"));
  EXPECT_TRUE(failsWithError("match unmarked @random", "did you mean ./unmarked?"));
  EXPECT_TRUE(
      failsWithError("match 'sh missing.sh' @random --time-scale 1000", "cannot start sh missing.sh"));
  EXPECT_TRUE(failsWithError("referee -p1 @random -p2 \"sh -c ./missing\" --time-scale 1000", "status 127"));
}

TEST_F(ProcessPlayerTest, LogsForfeitWithBotReasonSeedSeatAndTurn) {
  writeBot("bot", "[ $turn = 2 ] && echo oops || echo WAIT");
  const std::string warnings =
      runTurf("match @random:work=1 'sh bot' -n 2 --seed -7 --time-scale 1000").stderrText;
  EXPECT_THAT(warnings, HasSubstr("sh bot (bot B) forfeits, seed -7, seat 1, turn 2: bad-answer: 'oops'"));
  EXPECT_THAT(warnings, HasSubstr("sh bot (bot B) forfeits, seed -7, seat 0, turn 2"));
}

TEST_F(ProcessPlayerTest, SprtResultIsIndependentOfJobCount) {
  const std::string match = "match @greedy:work=1,seed=1 @greedy:work=1 --sprt 0,100 --league 1 --jobs ";
  const Json singleJobResult = runTurfJson(match + "1");
  EXPECT_NE(singleJobResult["sprt"]["result"], "undecided");
  EXPECT_EQ(extractDeterministicFields(runTurfJson(match + "5")),
            extractDeterministicFields(singleJobResult));
}

TEST_F(ProcessPlayerTest, DeliversResultsInPairOrder) {
  // The bot wins only on the first map, and there it waits until the later pairs have been lost.
  writeFile("two.map",
            readFile("small.map") + "turf-map 1\n8a1 8\n8b1 8\n" + "turf-map 1\n8a1 8 8\n8b1 8 8\n");
  writeBot("bot",
           "[ $h = 2 ] || exit; [ $w = 6 ] || { echo >>lost; exit; }; until [ \"$(wc -l <lost)\" = 4 ]; do "
           "sleep 0.01; done; "
           "echo WAIT");
  writeFile("lost", "");
  runTurfJson(
      "match 'sh bot' @random:work=1 -n 6 -j 2 --map two.map --time-scale 1000 --sprt -400,400 --alpha 0.4 "
      "--beta 0.4 --db r.db");
  EXPECT_EQ(runShell("turf export r.db | sed -n 2p | cut -d, -f2,3").stdoutText, "0,1\n");
}

TEST_F(ProcessPlayerTest, PassesQuotedArgumentsWithoutExpansion) {
  runShell("mkdir 'my bots'");
  writeBot("my bots/it's.sh", "[ \"$1\" = '$(touch made) *' ] && echo WAIT");
  EXPECT_EQ(playAgainstRandom(R"(sh "my bots/it's.sh" '$(touch made) *')")["forfeits"], Json({0, 0}));
  EXPECT_FALSE(fileExists("made"));
}

TEST_F(ProcessPlayerTest, EloErrorIsFiniteAtZeroVariance) {
  for (const char* opponent : {"@greedy", "@random"}) {
    const Json result = runTurfJson(std::string("match @greedy -n 10 ") + opponent);
    ASSERT_TRUE(result["elo"].is_number() && result["elo_error"].is_number()) << result;
    EXPECT_GT(result["elo_error"], 0);
  }
}

TEST_F(ProcessPlayerTest, DescriptorsAreNeitherLeakedNorInherited) {
  const auto countOpenDescriptors = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
  };
  const Bot crashingBot = resolveBot(
      "sh -c " + quoteShellArgument("ls /proc/self/fd >" + quoteShellArgument(directory_ / "seen")));
  const Bot opponentBot = resolveBot("false");
  const FileDescriptor inheritable(dup(STDERR_FILENO));
  const auto playCrashingGame = [&] {
    const GameRecord record =
        playRecordedGame({&opponentBot, &crashingBot}, MapSource().getStartPosition(0), {.timeScale = 1000});
    EXPECT_EQ(record.seats[1].forfeitReason, ForfeitReason::kCrash);
  };
  playCrashingGame();
  const auto initialCount = countOpenDescriptors();
  for (int game = 0; game < 10; ++game) playCrashingGame();
  EXPECT_EQ(countOpenDescriptors(), initialCount);
  EXPECT_EQ(readFile("seen"), "0\n1\n2\n3\n");  // 3 is the directory that ls opens
}

TEST_F(ProcessPlayerTest, AcceptsAnyLineEndingAndEarlyResponses) {
  writeBot(
      "bot",
      R"([ $turn = 1 ] && printf 'MOVE 1 0 0 1 0\r\nMOVE 1 1 0 2 0\r'; [ $turn -gt 2 ] && printf '\nWAIT\r')");
  writeBot("idle", "echo WAIT");
  EXPECT_EQ(runTurf("referee -p1 'sh bot' -p2 'sh idle' --map small.map --time-scale 1000").stdoutText,
            "3\n1\n");
}

TEST_F(ProcessPlayerTest, AbortsRunWhenBotIsModified) {
  writeBot("bot.sh", "echo WAIT", "touch -d 2001-01-01 bot.sh");
  EXPECT_TRUE(
      failsWithError(std::string("match 'sh bot.sh' @random") + kSmallMatchOptions, "bot.sh was modified"));
}

}  // namespace
}  // namespace turf
