#include <gmock/gmock.h>

#include <csignal>

#include "arena/storage/store.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

class ContinuousLeagueCommand : public CliTest {
 protected:
  static constexpr const char* kCommand = "league --continuous --league 1 -j 1";

  void addRandomBot(const std::string& name, int seed) const {
    const CompletedProcess completed =
        runTurf("add " + name + " @random:work=1,seed=" + std::to_string(seed));
    ASSERT_TRUE(completed.isSuccess()) << completed.stderrText;
  }
  int64_t queryCount(const std::string& sql) const {
    return Store(directory_ / "turf.db").getDatabase().prepareQuery(sql).fetchScalar<int64_t>();
  }
  int64_t countGames(const std::string& name = "%") const {
    return queryCount(
        "SELECT count(*) FROM games JOIN runs ON run = runs.id WHERE EXISTS (SELECT 1 FROM bots"
        " WHERE bots.id IN (bot_a, bot_b, bot_c, bot_d) AND name LIKE '" +
        name + "')");
  }
  bool waitForMessage(const std::string& text) const {
    return waitUntil([&] { return fileExists("err") && readFile("err").contains(text); });
  }
  void expectConsistentGames() const {
    EXPECT_EQ(countGames(), queryCount("SELECT 2 * sum(stored_groups) FROM runs"));
    EXPECT_EQ(
        countGames(),
        queryCount("SELECT 2 * count(*) FROM (SELECT DISTINCT min(bot_a, bot_b), max(bot_a, bot_b), seed"
                   " FROM games JOIN runs ON run = id)"));
  }
};

TEST_F(ContinuousLeagueCommand, FollowsAddedAndRetiredBots) {
  addRandomBot("first", 1);
  const auto league = startTurf(kCommand);
  ASSERT_TRUE(waitForMessage("waiting for 2 bots"));
  ASSERT_TRUE(waitUntil([&] { return fileExists("league.html"); }));
  const std::string emptyPage = readFile("league.html");
  addRandomBot("second", 2);
  addRandomBot("third", 3);
  ASSERT_TRUE(waitUntil([&] { return countGames("third") > 0 && countGames("first") > 0; }));
  ASSERT_TRUE(waitUntil([&] { return readFile("league.html") != emptyPage; }));

  ASSERT_TRUE(runTurf("retire first").isSuccess());
  ASSERT_TRUE(waitForMessage("2 active bots; the newest is third"));
  const int64_t retiredGameCount = countGames("first");
  const int64_t gameCount = countGames();
  ASSERT_TRUE(waitUntil([&] { return countGames() > gameCount; }));
  kill(league->getPid(), SIGINT);
  EXPECT_EQ(league->waitForExit().code, 130);
  EXPECT_EQ(countGames("first"), retiredGameCount);
  EXPECT_THAT(readFile("out"), testing::HasSubstr("first"));
}

TEST_F(ContinuousLeagueCommand, ContinuesRunsOfRoundRobinInEitherOrder) {
  addRandomBot("first", 1);
  addRandomBot("second", 2);
  EXPECT_EQ(runTurfJson("league second first -n 4 --league 1")["games_played"], 4);
  EXPECT_EQ(runTurfJson("league -n 6 --league 1")["games_played"], 2);
  const Json result = runTurfJson(kCommand + std::string(" --max-games 10 --anchor first --page other.html"));
  EXPECT_EQ(result["games_played"], 10);
  EXPECT_TRUE(fileExists("other.html"));
  EXPECT_EQ(countGames(), 16);
  expectConsistentGames();
}

TEST_F(ContinuousLeagueCommand, KeepsStoredGamesWhenKilled) {
  for (int seed = 0; seed < 3; ++seed) addRandomBot("bot" + std::to_string(seed), seed);
  for (int killCount = 0; killCount < 4; ++killCount) {
    const int64_t initialGameCount = countGames();
    const auto league = startTurf(kCommand);
    ASSERT_TRUE(waitUntil([&] { return countGames() > initialGameCount; }));
    const int64_t storedGameCount = countGames();
    kill(league->getPid(), SIGKILL);
    league->waitForExit();
    EXPECT_GE(countGames(), storedGameCount);
    expectConsistentGames();
  }
  EXPECT_LE(queryCount("SELECT count(*) FROM replays"), 2 * queryCount("SELECT count(*) FROM runs"));
}

TEST_F(ContinuousLeagueCommand, RefusesOptionsThatDoNotApply) {
  for (const char* option :
       {"--games 4", "--shard 1/2", "--gauntlet a", "--config a", "--map small.map", "a b"})
    EXPECT_TRUE(failsWithError(std::string("league --continuous ") + option, "mutually exclusive")) << option;
  for (const char* option : {"--max-games 4", "--page a.html"})
    EXPECT_TRUE(failsWithError(std::string("league a b ") + option, "requires --continuous")) << option;
}

}  // namespace
}  // namespace turf
