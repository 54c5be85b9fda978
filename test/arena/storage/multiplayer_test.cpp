#include <gmock/gmock.h>
#include "arena/storage/analysis.hpp"
#include "arena/storage/run_recorder.hpp"
#include "arena/storage/run_totals.hpp"
#include "engine/random.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

class TextReplay : public Replay {
  std::string toText() const override { return "log"; }
};

// A bot's score is its spec, as a number, plus noise in [0, 1) and a bonus for later seats.
class MockRunner : public GameRunner {
  GroupResult playGroup(const Lineup& lineup, int64_t index, const ReplayFilter& replayFilter) override {
    const auto seatCount = static_cast<int>(lineup.size());
    Random random(Random(index).nextUint64());
    GroupResult group{index, index, {{"size", 1.5}, {"kind", "open"}}, {}};
    for (int rotation = 0; rotation < seatCount; ++rotation) {
      GameResult& game = group.games.emplace_back();
      game.hash = random.nextUint64();
      game.metrics = R"({"game":{"length":7}})";
      for (int side = 0; side < seatCount; ++side) {
        SideResult& result = game.sides.emplace_back();
        result.score = std::stod(lineup[side]->spec) + random.nextFloat() +
                       0.1 * mapSideToSeat(side, rotation, seatCount);
        result.excusedTurnCount = side == kA ? 2 : 0;
        result.metrics = R"({"player":{"depth":3,"note":"text"}})";
      }
      if (replayFilter(game)) game.replay = std::make_shared<TextReplay>();
    }
    return group;
  }
};

class MultiplayerTest : public CliTest {
 protected:
  static Bot createMockBot(const std::string& name, const std::string& strength) {
    Bot bot;
    bot.name = name;
    bot.spec = strength;
    bot.computeDigest = [name] { return name; };
    return bot;
  }
  static MatchConfig createMockMatch(const Lineup& lineup, int64_t groupCount) {
    MatchConfig config;
    config.bots = lineup;
    config.gameConfig.referee = {"mock", "mock", static_cast<int>(lineup.size())};
    config.createRunner = [](const GameConfig&, const std::atomic<bool>&) {
      return std::make_unique<MockRunner>();
    };
    config.groupCount = groupCount;
    return config;
  }
  MatchSummary playStoredMatch(const Lineup& lineup, int64_t groupCount) {
    MatchConfig config = createMockMatch(lineup, groupCount);
    attachStore(config, store_);
    return playMatch(config);
  }

  const Bot strong_ = createMockBot("strong", "0.3");
  const Bot middle_ = createMockBot("middle", "0.15");
  const Bot weak_ = createMockBot("weak", "0");
  Store store_{directory_ / "r.db", Store::OpenMode::kCreateIfMissing};
};

TEST_F(MultiplayerTest, StoredRunEqualsPlayedRunForEverySeatCount) {
  for (int seatCount = kMinSeatCount; seatCount <= kMaxSeatCount; ++seatCount) {
    const Lineup lineup = createLineup(strong_, weak_, seatCount);
    const Outcomes expected = playMatch(createMockMatch(lineup, 60)).statistics.getOutcomes();
    EXPECT_EQ(expected.getGameCount(), 60 * seatCount);
    EXPECT_NEAR(expected.computeMoments().mean, 0.75, 0.12);  // three standard errors
    playStoredMatch(lineup, 20);
    const MatchSummary resumed = playStoredMatch(lineup, 60);
    EXPECT_EQ(resumed.playedGameCount, 40 * seatCount);
    const StoredRun run = store_.loadRun(resumed.runId);
    const MatchStatistics loaded = loadMatchSummary(store_, run).statistics;
    EXPECT_EQ(loaded.getOutcomes().groupCounts, expected.groupCounts);
    EXPECT_EQ(loaded.getOutcomes().marginSum, expected.marginSum);
    EXPECT_EQ(loaded.getBotStatistics(kA).excusedTurnCount, 2 * 60 * seatCount);
    EXPECT_EQ(loaded.getWorstMaps().at(0).attributes, (Attributes{{"size", 1.5}, {"kind", "open"}}));
    EXPECT_EQ(loadMatchSummary(store_, run, kB).statistics.getOutcomes().groupCounts,
              expected.toOpponentPerspective().groupCounts);
    // Ratings use only the newest run's game.
    EXPECT_EQ(computeStandings(store_).crossTable[0][1].groupCounts, expected.groupCounts);
  }
  for (const char* command :
       {"results r.db", "results r.db --json", "export r.db", "report --db r.db", "merge r.db -o m.db"})
    EXPECT_TRUE(runTurf(command).isSuccess()) << command;
}

TEST_F(MultiplayerTest, RatesDistinctBotsOfOneLineup) {
  playStoredMatch({&weak_, &strong_, &middle_}, 100);
  playStoredMatch(createLineup(strong_, weak_, 3), 10);
  std::vector<std::string> names;
  for (const Standings::Row& row : computeStandings(store_).rows) names.push_back(row.bot.name);
  EXPECT_THAT(names, testing::ElementsAre("strong", "middle", "weak"));
  EXPECT_EQ(computeStandings(store_).rows[1].gameCount, 300);
}

TEST_F(MultiplayerTest, TotalsNumericMetricsAcrossInvocations) {
  playStoredMatch({&strong_, &weak_}, 2);
  playStoredMatch({&strong_, &weak_}, 5);
  using testing::FieldsAre;
  EXPECT_THAT(loadMetricTotals(store_.getDatabase()),
              testing::ElementsAre(FieldsAre(1, kRefereeSide, "game", "length", 10, 70, 490),
                                   FieldsAre(1, kA, "player", "depth", 10, 30, 90),
                                   FieldsAre(1, kB, "player", "depth", 10, 30, 90)));
}

}  // namespace

}  // namespace turf
