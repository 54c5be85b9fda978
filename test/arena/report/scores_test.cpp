#include <gmock/gmock.h>

#include "arena/report/html/embedded_games.hpp"
#include "arena/report/scores/score_accumulator.hpp"
#include "arena/report/scores/score_tables.hpp"
#include "arena/storage/analysis.hpp"
#include "arena/storage/games.hpp"
#include "engine/random.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(ScoreAccumulator, EqualsTheEstimateOverGroupScores) {
  Random random(1);
  for (int seatCount = kMinSeatCount; seatCount <= kMaxSeatCount; ++seatCount) {
    ScoreAccumulator accumulator;
    OutcomeCounts groupCounts(seatCount + 1);
    for (int groupNumber = 0; groupNumber < 100; ++groupNumber) {
      const float winProbability = random.nextFloat();
      int winCount = 0;
      for (int rotation = 0; rotation < seatCount; ++rotation) {
        const bool isWin = random.nextFloat() < winProbability;
        winCount += isWin ? 1 : 0;
        accumulator.addSample({groupNumber, rotation, false, isWin ? 1.0 : 0.0});
      }
      ++groupCounts[winCount];
    }
    const EloEstimate expected = estimateElo(computeMoments(groupCounts));
    EXPECT_EQ(accumulator.getGameCount(), 100 * seatCount);
    EXPECT_NEAR(accumulator.computeEstimate().lowerElo, expected.lowerElo, 1e-6);
    EXPECT_NEAR(accumulator.computeEstimate().upperElo, expected.upperElo, 1e-6);
  }
}

// Stores runs of an external referee.
class StoredScores : public CliTest {
 protected:
  static constexpr int kGroupCount = 20;

  // Side A wins by `margin` on the seeds of size 10 and over, and loses the others. Each bot's depth is its
  // side plus the parity of the seed.
  void storeRun(const std::vector<std::string>& botNames, double margin = 1) {
    StoredRun run;
    for (const std::string& name : botNames) run.bots.push_back({0, name, name, name});
    run.gameConfig.referee = {"mock", "mock", run.getSeatCount()};
    const int64_t runId = store_.saveRun(run);
    std::vector<GroupResult> groups;
    for (int index = 0; index < kGroupCount; ++index) {
      GroupResult& group = groups.emplace_back(
          index, index, Attributes{{"size", 1.0 * index}, {"kind", index < 5 ? "maze" : "open"}});
      for (int rotation = 0; rotation < run.getSeatCount(); ++rotation) {
        GameResult& game = group.games.emplace_back();
        game.hash = 1000 * runId + 10 * index + rotation;
        game.metrics = R"({"game":{"length":7}})";
        for (int side = 0; side < run.getSeatCount(); ++side) {
          const Json metrics = {{"player", {{"depth", side + index % 2}}},
                                {"game", {{"length", 99}}},
                                {"turns", {{"3", {{"player", {{"mode", "attack"}}}}}}}};
          game.sides.emplace_back().metrics = formatJson(metrics);
        }
        game.sides[kA].score = index >= 10 ? margin : -margin;
      }
    }
    Transaction transaction(store_.getDatabase());
    insertGroups(store_.getDatabase(), runId, groups);
    for (const GameResult& game : groups.front().games) {
      const auto rotation = static_cast<int>(&game - groups.front().games.data());
      insertLoss(store_, runId, {0, rotation, 0, game.hash, kA, -margin, "<not a replay>"});
    }
    transaction.commitChanges();
  }

  // Returns "CLASS GAMES SCORE" for each row of the first table.
  std::vector<std::string> listClasses(const std::string& options) const {
    const Json output = runTurfJson("results " + options);
    std::vector<std::string> classes;
    for (const Json& row : output.at("scores").at(0).at("breakdown"))
      classes.push_back(row.at("class").get<std::string>() + ' ' + row.at("games").dump() + ' ' +
                        row.at("score").dump());
    return classes;
  }

  Store store_{directory_ / kDefaultResultsFile, Store::OpenMode::kCreateIfMissing};
};

TEST_F(StoredScores, GroupsByAnyAttributeOrMetric) {
  storeRun({"x", "y"});
  EXPECT_THAT(listClasses("--by size"), ElementsAre("under 5 10 0.0", "5 to under 10 10 0.0",
                                                    "10 to under 15 10 1.0", "15 and over 10 1.0"));
  EXPECT_THAT(listClasses("--by depth --by game.length"), ElementsAre("0 20 0.5", "1 20 0.5", "7 40 0.5"));
  EXPECT_THAT(listClasses("--by opponent.depth"), ElementsAre("1 20 0.5", "2 20 0.5"));
  EXPECT_THAT(listClasses("--by turns.3.player.mode"), ElementsAre("attack 40 0.5"));
  EXPECT_THAT(listClasses("--run 1 --side B --by kind --where 'size < 10'"),
              ElementsAre("maze 10 1.0", "open 10 1.0"));
  EXPECT_THAT(listClasses("--by seat --where player.depth=1 --where kind!=open"),
              ElementsAre("0 2 0.0", "1 2 0.0"));
  EXPECT_THAT(runTurf("results --where 'size>=20'").stdoutText, HasSubstr("x where size>=20: no games"));
}

TEST_F(StoredScores, CombinesOneBotsRunsFromEverySide) {
  storeRun({"x", "y"});
  storeRun({"z", "x"});
  storeRun({"y", "z"});
  EXPECT_THAT(listClasses("--bot x --by opponent --where 'size>=10'"), ElementsAre("y 20 1.0", "z 20 0.0"));
  const Json metrics = runTurfJson("results --bot x").at("metrics");
  ASSERT_EQ(metrics.size(), 2);
  EXPECT_EQ(metrics[0],
            (Json{{"bot", "x"}, {"metric", "game.length"}, {"count", 80}, {"mean", 7}, {"mean_error", 0}}));
  EXPECT_EQ(metrics[1].at("mean"), 1);
  EXPECT_NEAR(metrics[1].at("mean_error"), kZ95 * std::sqrt(0.5 / 39), 1e-9);
  EXPECT_THAT(runTurf("results").stdoutText, HasSubstr("1 ± 0.22"));
}

TEST_F(StoredScores, RefusesInvalidQueries) {
  storeRun({"x", "y"});
  for (const std::string command : {"results ", "report "}) {
    EXPECT_TRUE(failsWithError(command + "--by sise", "'sise'; did you mean size?"));
    EXPECT_TRUE(failsWithError(command + "--where 'player.dept>1'", "did you mean player.depth?"));
    EXPECT_TRUE(failsWithError(command + "--where size", "expected a name, one of"));
    EXPECT_TRUE(failsWithError(command + "--where 'size>big'", "expected a number after >, got 'big'"));
    EXPECT_TRUE(failsWithError(command + "--bot w", "got 'w'"));
  }
}

TEST_F(StoredScores, SupportsEverySeatCount) {
  for (const std::vector<std::string>& lineup :
       {std::vector<std::string>{"x", "y", "z"}, {"x", "y", "y", "x"}}) {
    storeRun(lineup);
    EXPECT_EQ(runTurfJson("results --bot x").at("scores").at(0).at("games"), kGroupCount * lineup.size());
    EXPECT_THAT(runTurf("results").stdoutText,
                testing::AllOf(HasSubstr("maze"), Not(HasSubstr("skipped orders"))));
    EXPECT_THAT(runTurf("export --format jsonl").stdoutText, HasSubstr(R"("kind":"maze")"));
    EXPECT_TRUE(runTurf("report --by depth").isSuccess());
  }
}

TEST_F(StoredScores, EmbedsEachBotsWorstLossWhateverItsRunsAge) {
  storeRun({"x", "y"}, 9);
  storeRun({"x", "z"}, 1);
  storeRun({"y", "z"}, 2);
  const std::vector<StoredRun> runs = selectPlayedRuns(store_.loadRuns(), "");
  const LossLists losses = loadLossLists(store_, runs);
  std::vector<const LossList*> botLists;
  botLists.reserve(losses.byBot.size());
  for (const auto& [botId, list] : losses.byBot) botLists.push_back(&list);
  const std::vector<RunLoss> games =
      selectEmbeddedGames(store_, botLists, {&losses.byRunSide.at({3, kA})}, 2);
  ASSERT_EQ(games.size(), 2);
  EXPECT_EQ(games[0].formatGameKey(), "1-0-0-00000000000003e8");
  EXPECT_EQ(games[0].loss.replay, "<not a replay>");
  EXPECT_EQ(games[1].run->id, 3);
}

TEST_F(StoredScores, MarksRetiredBots) {
  storeRun({"x", "y"});
  store_.getDatabase().executeSql(
      "INSERT INTO league_bots (name, bot, snapshot, retired) VALUES ('x', 1, '', 0), ('y', 2, '', 1)");
  EXPECT_THAT(runTurf("results").stdoutText,
              testing::AllOf(HasSubstr("y (retired)"), Not(HasSubstr("x (retired)"))));
}

}  // namespace
}  // namespace turf
