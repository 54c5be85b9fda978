#include <fmt/core.h>

#include <csignal>

#include "arena/game/game_record.hpp"
#include "arena/storage/analysis.hpp"
#include "arena/storage/games.hpp"
#include "arena/storage/replays.hpp"
#include "engine/random.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

class ResultsStoreTest : public CliTest {
 protected:
  const std::string kMatchCommand = "match @greedy:work=1 @greedy:work=1,seed=1 --league 1";

  int64_t getStoredGroupCount() const {
    try {
      return Store(directory_ / "r.db").loadRuns().at(0).storedGroupCount;
    } catch (const std::exception&) {
      return 0;
    }
  }
  // Exports `file` as JSON Lines without the run ID and the timing fields.
  std::string exportGamesWithoutTimes(const std::string& file) const {
    return runShell("turf export " + file +
                    R"sh( --format jsonl | sed -E 's/"(run|[a-z_]+_ms_[ab])":[^,]*,//g')sh")
        .stdoutText;
  }
};

TEST_F(ResultsStoreTest, ResumedRunMatchesUninterruptedRun) {
  const Json expected = runTurfJson(kMatchCommand + " -n 60");
  EXPECT_EQ(runTurfJson(kMatchCommand + " -n 20 --db r.db")["games_played"], 20);
  const Json resumed = runTurfJson(kMatchCommand + " -n 60 --db r.db");
  EXPECT_EQ(resumed["games_played"], 40);
  EXPECT_EQ(extractDeterministicFields(resumed), extractDeterministicFields(expected));
  EXPECT_EQ(extractDeterministicFields(runTurfJson("results r.db --run 1")),
            extractDeterministicFields(expected));
  EXPECT_EQ(extractDeterministicFields(runTurfJson(kMatchCommand + " -n 10 --db r.db")),
            extractDeterministicFields(runTurfJson(kMatchCommand + " -n 10")));
}

TEST_F(ResultsStoreTest, SprtStopIndexIsIndependentOfStoredGroups) {
  const Json expected = runTurfJson(kMatchCommand + " --sprt 0,100");
  runTurfJson(kMatchCommand + " -n 300 --shard 2/3 --db r.db");
  EXPECT_EQ(extractDeterministicFields(runTurfJson(kMatchCommand + " --sprt 0,100 --db r.db")),
            extractDeterministicFields(expected));
  EXPECT_EQ(runTurfJson(kMatchCommand + " --sprt 0,100 --db r.db")["games_played"], 0);
}

TEST_F(ResultsStoreTest, SprtVerdictIgnoresGamesOutsideTheTest) {
  runTurfJson(kMatchCommand + " -n 200 --db r.db");
  for (const std::string test : {" --sprt 0,200", " --sprt 0,200 -n 4"}) {
    const Json expected = runTurfJson(kMatchCommand + test + " --db r.db")["sprt"];
    ASSERT_LT(expected["games"], 200);
    runTurfJson(kMatchCommand + " -n 210 --db r.db");
    EXPECT_EQ(runTurfJson("results r.db --run 1")["sprt"], expected);
    const Store store(directory_ / "r.db");
    EXPECT_EQ(loadSprtTrajectory(store, store.loadRun(1), 10).back().llr, expected["llr"]);
  }
}

// The environment variable TURF_KILLS sets the number of kills (default 3).
TEST_F(ResultsStoreTest, PreservesStoredPairsAfterKillSignal) {
  Random random(1);
  int64_t storedGroupCount = 0;
  const char* killCountText = std::getenv("TURF_KILLS");
  for (int remainingKillCount = killCountText != nullptr ? std::stoi(killCountText) : 3;
       remainingKillCount > 0; --remainingKillCount) {
    const auto run = startTurf(kMatchCommand + " -n 100000000 -j 1 --db r.db");
    std::this_thread::sleep_for(std::chrono::milliseconds(random.nextInt(400)));
    // SIGINT is unsuitable: a background process ignores it until turf installs its handler.
    kill(run->getPid(), remainingKillCount % 3 == 0 ? SIGTERM : SIGKILL);
    run->waitForExit();
    ASSERT_GE(getStoredGroupCount(), storedGroupCount);
    storedGroupCount = getStoredGroupCount();
  }
  const std::string fullMatchCommand = kMatchCommand + " -n " + std::to_string(2 * storedGroupCount + 20);
  const Json resumed = runTurfJson(fullMatchCommand + " --db r.db");
  EXPECT_EQ(resumed["games_played"], 20);
  EXPECT_EQ(extractDeterministicFields(resumed),
            extractDeterministicFields(runTurfJson(fullMatchCommand + " --db clean.db")));
  EXPECT_TRUE(exportGamesWithoutTimes("r.db") == exportGamesWithoutTimes("clean.db"));
  RecordProperty("games", static_cast<int>(2 * storedGroupCount + 20));
}

TEST_F(ResultsStoreTest, PreservesStoredPairsWhenDiskIsFull) {
  runTurfJson(kMatchCommand + " -n 20 --db r.db");
  const auto blockCount = std::filesystem::file_size(directory_ / "r.db") / 512 + 16;
  const CompletedProcess run = runShell("ulimit -f " + std::to_string(blockCount) + "; turf " +
                                        kMatchCommand + " -n 100000 --db r.db");
  EXPECT_EQ(run.exitStatus.code, 2);
  EXPECT_THAT(run.stderrText, testing::HasSubstr("r.db: "));
  EXPECT_GE(getStoredGroupCount(), 10);
  EXPECT_EQ(extractDeterministicFields(runTurfJson(kMatchCommand + " -n 40 --db r.db")),
            extractDeterministicFields(runTurfJson(kMatchCommand + " -n 40")));
}

TEST_F(ResultsStoreTest, SupportsConcurrentWriters) {
  const std::string command = "turf " + kMatchCommand + " -n 100 -j 1 --db r.db";
  ASSERT_TRUE(
      runShell(command + " & a=$!; " + command + " & b=$!; " + command + " --seed 900 && wait $a && wait $b")
          .isSuccess());
  const std::vector<StoredRun> runs = Store(directory_ / "r.db").loadRuns();
  ASSERT_EQ(runs.size(), 2);
  for (const StoredRun& run : runs) EXPECT_EQ(run.storedGroupCount, 50);
}

TEST_F(ResultsStoreTest, MergesShardsAndReportsGapsAndDuplicates) {
  for (const std::string shardNumber : {"1", "2", "3"})
    runTurfJson(fmt::format("{0} -n 40 --shard {1}/3 --db {1}.db", kMatchCommand, shardNumber));
  const CompletedProcess partial = runTurf("merge 1.db 3.db 1.db -o r.db");
  EXPECT_EQ(partial.exitStatus.code, 1);
  EXPECT_THAT(partial.stdoutText, testing::HasSubstr("7 pairs were duplicates"));
  EXPECT_THAT(partial.stdoutText, testing::HasSubstr("7 pairs are missing: 1, 4, 7, 10, 13, 16, 19"));
  EXPECT_TRUE(runTurf("merge 2.db -o r.db").isSuccess());
  runTurfJson(kMatchCommand + " -n 40 --db clean.db");
  EXPECT_EQ(exportGamesWithoutTimes("r.db"), exportGamesWithoutTimes("clean.db"));
  EXPECT_EQ(runShell("turf results r.db --replays a >/dev/null; ls a").stdoutText,
            runShell("turf results clean.db --replays b >/dev/null; ls b").stdoutText);

  Store(directory_ / "2.db").getDatabase().executeSql("UPDATE games SET hash = 0 WHERE group_index = 4");
  EXPECT_THAT(runTurf("merge 2.db -o r.db").stdoutText, testing::HasSubstr("1 of those went differently"));
}

TEST_F(ResultsStoreTest, DistributeScriptRetriesFailedShard) {
  if (!runShell("parallel --version").isSuccess()) GTEST_SKIP() << "GNU parallel is not installed";
  // The wrapper kills itself on its first invocation, to simulate a worker failure.
  writeFile("flaky", "#!/bin/sh\nmkdir \"$HOME/died\" 2>/dev/null && kill -9 $$\nexec turf \"$@\"\n");
  const CompletedProcess run =
      runShell("chmod +x flaky; HOME=$PWD " +
               quoteShellArgument(std::filesystem::absolute("scripts/distribute").string()) +
               " -S : -o r.db --shards 2 --turf \"$PWD/flaky\" -- " + kMatchCommand + " -n 20");
  ASSERT_TRUE(run.isSuccess()) << run.stdoutText << run.stderrText;
  EXPECT_TRUE(fileExists("died"));
  runTurfJson(kMatchCommand + " -n 20 --db clean.db");
  EXPECT_EQ(exportGamesWithoutTimes("r.db"), exportGamesWithoutTimes("clean.db"));
}

TEST_F(ResultsStoreTest, StoresReplaysForWorstLosses) {
  runTurfJson(kMatchCommand + " -n 30 --db r.db");
  runTurfJson(kMatchCommand + " -n 100 --db r.db");
  const Store store(directory_ / "r.db");
  for (const int side : {kA, kB}) {
    std::vector<double> expectedMargins;
    forEachGroup(store, 1, [&](const GroupResult& group) {
      for (const GameResult& game : group.games)
        expectedMargins.push_back(game.getMargin(createMatchup(std::vector{kA, kB}, side)));
    });
    std::sort(expectedMargins.begin(), expectedMargins.end());
    expectedMargins.resize(kMaxStoredLosses);
    std::vector<double> storedMargins;
    for (const StoredLoss& loss : loadWorstLosses(store, 1, side)) {
      const auto seats = parseReplay(parseJson(loss.replay, "it"), "it").seats;
      storedMargins.push_back(seats[mapSideToSeat(side, loss.rotation, kSeatCount)].score -
                              seats[mapSideToSeat(1 - side, loss.rotation, kSeatCount)].score);
    }
    EXPECT_EQ(storedMargins, expectedMargins);
  }
}

TEST_F(ResultsStoreTest, SprtTrajectoryEndsAtFinalLlr) {
  const Json result = runTurfJson(kMatchCommand + " --sprt 0,100 --db r.db");
  const Store store(directory_ / "r.db");
  const std::vector<SprtPoint> trajectory = loadSprtTrajectory(store, store.loadRun(1), 10);
  EXPECT_LE(trajectory.size(), 11);
  EXPECT_EQ(trajectory.back().gameCount, result["games"]);
  EXPECT_EQ(trajectory.back().llr, result["sprt"]["llr"]);
}

TEST_F(ResultsStoreTest, ModifiedBotStartsNewRun) {
  const std::string command =
      std::string("match 'sh bot.sh' @random:work=1 -n 2 --db r.db") + kSmallMatchOptions;
  writeScriptedBot("bot.sh", "1");
  runTurfJson(command);
  writeScriptedBot("bot.sh", "2");
  EXPECT_EQ(runTurfJson(command)["games_played"], 2);
  EXPECT_THAT(runTurf("results r.db").stdoutText, testing::HasSubstr("sh bot.sh #"));
}

TEST_F(ResultsStoreTest, EscapesBotTextInSqlAndCsv) {
  writeFile("bots.conf", "+x'); DROP TABLE games, \"y\" = sh bot");
  writeBot("bot", "echo '=1+1,\"a\"'");
  writeFile("bots.conf", readFile("bots.conf") + "\nother = @random:work=1");
  runTurfJson(std::string("league --config bots.conf -n 2 --db r.db") + kSmallMatchOptions);
  EXPECT_THAT(runTurf("export r.db").stdoutText, testing::HasSubstr(R"(,"'+x'); DROP TABLE games, ""y""",)"));
  const Json firstRow = parseJson(runShell("turf export r.db --format jsonl | sed -n 1p").stdoutText, "it");
  EXPECT_EQ(firstRow["forfeit_detail_a"], "'=1+1,\"a\"' is not a command");
  EXPECT_EQ(firstRow["score_a"], -1);
}

TEST_F(ResultsStoreTest, RejectsIncompatibleFilesWithoutModifyingThem) {
  writeFile("notes.txt", std::string(1000, 'x'));
  EXPECT_TRUE(failsWithError(kMatchCommand + " --db notes.txt", "notes.txt: file is not a database"));
  EXPECT_EQ(readFile("notes.txt"), std::string(1000, 'x'));
  Database(directory_ / "other.db", true).executeSql("CREATE TABLE accounts (id)");
  EXPECT_TRUE(failsWithError(kMatchCommand + " --db other.db", "is not a turf results file"));
  Store(directory_ / "new.db", Store::OpenMode::kCreateIfMissing)
      .getDatabase()
      .executeSql("PRAGMA user_version = 3");
  EXPECT_TRUE(failsWithError("results new.db", "schema version 3"));
  EXPECT_TRUE(failsWithError("export missing.db", "No such file"));
  EXPECT_FALSE(fileExists("missing.db"));
}

TEST_F(ResultsStoreTest, LeagueReusesStoredGamesWhenAddingBot) {
  const std::string commonOptions = " -n 20 --league 1 --db r.db";
  EXPECT_EQ(runTurfJson("league @random:work=1 @greedy:work=1 @random:work=1,seed=1" +
                        commonOptions)["games_played"],
            60);
  const Json standings = runTurfJson(
      "league @greedy:work=1,seed=1 @greedy:work=1 @random:work=1 --anchor @random:work=1" + commonOptions);
  EXPECT_EQ(standings["games_played"], 40);
  ASSERT_EQ(standings["ratings"].size(), 4);
  EXPECT_THAT(standings["ratings"][0]["bot"], testing::HasSubstr("@greedy"));
  EXPECT_GT(standings["ratings"][1]["elo"], 200);
  EXPECT_EQ(standings["ratings"][0]["against"]["@random:work=1"]["games"], 20);
  EXPECT_EQ(runTurfJson("league @greedy:seed=5 @greedy:seed=6 --gauntlet @greedy:seed=7" +
                        commonOptions)["games_played"],
            40);
  EXPECT_THAT(runTurf("results r.db").stdoutText, testing::HasSubstr("No games connect these groups"));
  EXPECT_TRUE(failsWithError("league @random @random" + commonOptions, "are the same bot"));
}

TEST_F(ResultsStoreTest, DuplicateGamesDoNotReduceRatingError) {
  runTurfJson("match @greedy:work=1 @greedy:work=1,seed=1 -n 40 --db r.db");
  const double expectedError = runTurfJson("results r.db")["ratings"][0]["elo_error"];
  runTurfJson("match @greedy:work=1,seed=1 @greedy:work=1 -n 20 --seed 5 --db r.db");
  EXPECT_EQ(runTurfJson("results r.db")["ratings"][0]["elo_error"], expectedError);
}

}  // namespace
}  // namespace turf
