// The identity of process bots, traced in real subprocesses.
#include <gmock/gmock.h>

#include "arena/game/builtin_runner.hpp"
#include "arena/players/bot.hpp"
#include "arena/process/file_access_log.hpp"
#include "maps/map_file.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

class BotIdentityTest : public CliTest {
 protected:
  Bot createBot(const std::string& command) const {
    return createProcessBot(command, {splitCommandLine(command), directory_.getPath()});
  }
  std::string computeBotDigest(const std::string& command) const {
    return createBot(command).computeDigest();
  }

  // Plays a game, keeps its records as a results file does, and returns the digest that it is stored under.
  std::string playStoredGame(const std::string& command) {
    const Bot bot = createBot(command);
    const Bot opponent = resolveBot("@random:work=1");
    identifyBots({&bot}, [this](const std::string& digest) { return recordsByDigest_[digest]; });
    MapSource mapSource;
    mapSource.maps = parseMaps(readFile("small.map"));
    playRecordedGame({&bot, &opponent}, mapSource.getStartPosition(0), {.timeScale = 1000});
    std::ranges::copy(listFileRecords(bot), std::back_inserter(recordsByDigest_[bot.computeDigest()]));
    return bot.computeDigest();
  }

  std::map<std::string, std::vector<FileRecord>> recordsByDigest_;
};

TEST_F(BotIdentityTest, DependsOnContentOfLoadedFilesAndNotOnLocation) {
  writeBot("bot", "echo WAIT", ". \"$(dirname \"$0\")/logic\"");
  writeFile("logic", "depth=1");
  runShell("mkdir copy && cp bot copy/renamed && cp logic copy");
  const std::string digest = computeBotDigest("sh ./bot");
  EXPECT_EQ(computeBotDigest("sh copy/renamed"), digest);
  EXPECT_NE(computeBotDigest("sh ./bot --fast"), digest);
  writeFile("copy/logic", "depth=2");
  EXPECT_NE(computeBotDigest("sh copy/renamed"), digest);
  EXPECT_THAT(listBotFiles(createBot("sh copy/renamed")),
              testing::IsSupersetOf({testing::EndsWith("copy/logic"), testing::EndsWith("copy/renamed")}));
}

TEST_F(BotIdentityTest, IgnoresWrittenFiles) {
  writeBot("bot", "echo turn >>\"$1\"; echo WAIT", "cat count >new; echo >>new; mv new count");
  writeFile("count", "");
  const std::string digest = playStoredGame("sh bot bot.log");
  EXPECT_EQ(playStoredGame("sh bot bot.log"), digest);
}

TEST_F(BotIdentityTest, FollowsPythonSourceThroughBytecodeCache) {
  if (!runShell("python3 --version").isSuccess()) GTEST_SKIP() << "python3 is not installed";
  const std::string command = "env -u PYTHONDONTWRITEBYTECODE python3 -S bot.py";
  writeFile("bot.py", "import strategy");
  writeFile("strategy.py", "print('WAIT', flush=True); input(); open(0).read()");
  const std::string digest = computeBotDigest(command);
  EXPECT_EQ(computeBotDigest(command), digest);
  writeFile("strategy.py", readFile("strategy.py") + " # changed");
  EXPECT_NE(computeBotDigest(command), digest);
}

TEST_F(BotIdentityTest, DependsOnVariableThatBotMentions) {
  writeBot("bot", "echo WAIT", ": $TURF_TEST_DEPTH");
  const std::string digest = computeBotDigest("sh bot");
  setenv("TURF_TEST_UNUSED", "1", 1);
  EXPECT_EQ(computeBotDigest("sh bot"), digest);
  setenv("TURF_TEST_DEPTH", "2", 1);
  EXPECT_NE(computeBotDigest("sh bot"), digest);
  for (const char* name : {"TURF_TEST_UNUSED", "TURF_TEST_DEPTH"}) unsetenv(name);
}

TEST_F(BotIdentityTest, FollowsFileLoadedLateInGame) {
  writeBot("bot", "[ $turn = 5 ] && [ -f book ] && . ./book; echo WAIT");
  const std::string digestWithoutBook = playStoredGame("sh bot");
  writeFile("book", "depth=1");
  const std::string firstDigest = playStoredGame("sh bot");
  EXPECT_NE(firstDigest, digestWithoutBook);
  EXPECT_EQ(playStoredGame("sh bot"), firstDigest);
  writeFile("book", "depth=22");
  EXPECT_THAT(playStoredGame("sh bot"), testing::Not(testing::AnyOf(firstDigest, digestWithoutBook)));
  writeFile("book", "depth=1");
  EXPECT_EQ(playStoredGame("sh bot"), firstDigest);
}

TEST_F(BotIdentityTest, SeparatesDirectoriesThatDifferOnlyInLateFiles) {
  writeBot("bot", "[ $turn = 5 ] && . \"$(dirname \"$0\")/book\"; echo WAIT");
  runShell("for name in old new; do mkdir $name; cp bot $name; echo version=$name >$name/book; done");
  const Bot oldBot = createBot("sh old/bot");
  const Bot newBot = createBot("sh new/bot");
  identifyBots({&oldBot, &newBot}, [](const std::string&) { return std::vector<FileRecord>(); });
  EXPECT_NE(oldBot.computeDigest(), newBot.computeDigest());
  const std::string oldDigest = playStoredGame("sh old/bot");
  EXPECT_NE(playStoredGame("sh new/bot"), oldDigest);
}

TEST_F(BotIdentityTest, AbortsWhenLoadedFileChangesDuringRun) {
  writeBot("bot", "echo WAIT", ". ./logic");
  writeFile("logic", "depth=1");
  const Bot bot = createBot("sh bot");
  bot.computeDigest();
  writeFile("logic", "depth=22");
  const auto playGame = [&] {
    playRecordedGame({&bot, &bot}, MapSource().getStartPosition(0), {.timeScale = 1000});
  };
  EXPECT_THAT(playGame, testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("logic was modified")));
}

TEST_F(BotIdentityTest, PlaysAgainWhereTracingIsUnavailable) {
  writeBot("bot", "echo WAIT");
  // A process has at most one seccomp listener, so a traced turf cannot trace.
  ProcessCommand command = createShellCommand(
      std::string("turf match 'sh bot' @random:work=1 -n 2 --db r.db --json") + kSmallMatchOptions);
  command.accessLog = std::make_shared<FileAccessLog>();
  for (int run = 0; run < 2; ++run) {
    const CompletedProcess completed = runProcess(command);
    EXPECT_EQ(parseJson(completed.stdoutText, completed.stderrText)["games_played"], 2);
    EXPECT_THAT(completed.stderrText, testing::HasSubstr("counts as a new bot"));
  }
}

}  // namespace
}  // namespace turf
