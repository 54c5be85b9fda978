#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "arena/report/html/game_analysis.hpp"
#include "arena/report/html/overlays.hpp"
#include "arena/report/html/playback.hpp"
#include "arena/report/html/sections.hpp"
#include "arena/report/html/text_view.hpp"
#include "arena/util/temporary_directory.hpp"
#include "engine/protocol.hpp"
#include "test/arena/report/html/sample_game.hpp"
#include "test/support/board.hpp"
#include "test/support/files.hpp"
#include "test/support/positions.hpp"

namespace turf {
namespace {

TEST(TextView, FormatsTurnAndReplacesControlCharacters) {
  GameRecord record{7,
                    parseBoard("8a1 8 . 6b"),
                    {{{"me", 2, ForfeitReason::kNone, ""}, {"\033[2J", -1, ForfeitReason::kTimeout, "late"}}},
                    {}};
  record.turns.push_back({{{"MOVE 1 0 0 1 0;BUILD 3 0", "one\r\n\atwo\n", 1.5}, {std::nullopt, "", 0}}});
  EXPECT_EQ(formatGame(record, {1, 1}, ColorMode::kOff),
            "Seed 7\n\nTurn 1 of 1\n"
            "    0    1    2    3   \n"
            " 0  8a1  8    .    6b  \n"
            "a me: 1 tiles, 1 robots, 10 matter\n"
            "  answer   MOVE 1 0 0 1 0;BUILD 3 0\n"
            "  time     1.50 ms\n"
            "  skipped  BUILD 3 0: the tile is not the player's\n"
            "  stderr   one\n"
            "  stderr   ?two\n"
            "b ?[2J: 1 tiles, 0 robots, 10 matter\n"
            "  answer   (none)\n\nThe end\n"
            "    0    1    2    3   \n"
            " 0  8a   8a1  .    6b  \n"
            "me (seat 0) wins 2 to -1 after 1 turn; ?[2J forfeits (timeout: late)\n");
}

TEST(SeatInput, IsParsableFromAnyStartTurn) {
  const GameRecord record = playSampleGame();
  const Playback playback(record);
  std::istringstream input(formatSeatInput(record, 1, {5, 7}));
  TurnReader reader(input);
  for (int turn = 5; turn <= 7; ++turn)
    EXPECT_TRUE(isSameBoard(reader.readTurn(), playback.positions[turn - 1].toPerspective(1)));
  EXPECT_FALSE(reader.waitForTurn());
}

TEST(ResumeGame, PreservesPrefixAndDivergesAfterIt) {
  const GameRecord record = playSampleGame();
  const GameRecord resumed =
      resumeGameFromTurn(record, 6, {resolveBot("@random"), resolveBot("@planner")}, {1000});
  const Playback originalPlayback(record);
  const Playback resumedPlayback(resumed);
  EXPECT_TRUE(isSamePosition(resumedPlayback.positions[5], originalPlayback.positions[5]));
  EXPECT_FALSE(isSameBoard(resumedPlayback.positions[6], originalPlayback.positions[6]));
  EXPECT_TRUE(resumedPlayback.isTerminal);
  EXPECT_EQ(resumed.seats[0].name, "@random from turn 6");
}

TEST(Overlays, MatchOverlayKindOrder) {
  const auto overlays = computeOverlays(parseBoard("8a 8a 8a 8b2 8b 3b 4B"));
  const auto findOverlay = [&](std::string_view name) {
    const auto hasName = [&](const OverlayKind& kind) { return kind.name == name; };
    return overlays.at(std::find_if(kOverlayKinds.begin(), kOverlayKinds.end(), hasName) -
                       kOverlayKinds.begin());
  };
  EXPECT_TRUE(findOverlay("Boundary").mask.contains(toCell(2, 0)));
  EXPECT_EQ(findOverlay("Arrival times").values[toCell(4, 0)], 3);
  EXPECT_TRUE(findOverlay("Defence demands").mask.contains(toCell(2, 0)));
  EXPECT_EQ(findOverlay("Recycler prices").mask.countCells(), 3);
  EXPECT_EQ(findOverlay("Turns until grass").values[toCell(5, 0)], 3);
}

TEST(GameAnalysis, WinProbabilityIsExactWhenDecidedAndSymmetric) {
  EXPECT_EQ(estimateWinProbability(parseBoard("8a1 8a . 8b1")), 1);
  EXPECT_EQ(estimateWinProbability(parseBoard("8a1 . 8b1")), 0.5);
  const State state = Playback(playSampleGame()).positions[8];
  EXPECT_NEAR(estimateWinProbability(state) + estimateWinProbability(state.toPerspective(1)), 1, 1e-6);
}

TEST(GameAnalysis, InterpolatesOnlySteadyProbabilities) {
  std::vector<State> positions(20, parseBoard("8a1 . 8b1"));
  std::vector<double> expected(positions.size(), 0.5);
  for (const size_t turn : {7, 8, 9, 10, 19}) {
    positions[turn] = parseBoard("8a1 8a . 8b1");
    expected[turn] = 1;
  }
  for (const int maxTurnStride : {1, 4})
    EXPECT_EQ(estimateWinProbabilities(positions, maxTurnStride), expected);
}

TEST(GameAnalysis, FindsLargestChangesExcludingLastTurn) {
  EXPECT_EQ(findLargestEvaluationChanges({0.5, 0.51, 0.2, 0.25, 0.9, 0.8, 0.6, 0.3, 1}),
            (std::vector{1, 3, 4, 5, 6}));
  EXPECT_TRUE(findLargestEvaluationChanges({0.5, 0.51, 0}).empty());
}

TEST(TrainingCurves, DownsamplingPreservesEndpoints) {
  const TemporaryDirectory directory;
  const std::string path = directory / "log";
  std::string log = "\xEF\xBB\xBF";
  for (int sampleCount = 1; sampleCount <= 1001; ++sampleCount) {
    Json row = {{"version", 1}, {"samples", sampleCount}, {"entropy", 1}, {"divergence", 0}, {"turns", 30}};
    row["ratings"][0] = {{"opponent", "@planner"}, {"elo", 2 * sampleCount}, {"margin", 0}};
    log += row.dump() + "\r\n\r\n";
  }
  writeFile(path, log);
  const Json points = toJson(buildTrainingSection(path))["blocks"][0]["lines"][0]["points"];
  EXPECT_LE(points.size(), kMaxChartPoints);
  EXPECT_EQ(points.front(), Json({1, 2}));
  EXPECT_EQ(points.back(), Json({1001, 2002}));
  writeFile(path, "\n{\"loss\": 1}");
  EXPECT_THAT(
      [&] { buildTrainingSection(path); },
      testing::ThrowsMessage<std::exception>(testing::HasSubstr("line 2 is not a valid training log row")));
}

TEST(TuningCurves, StartAtInitialValues) {
  StoredTuning tuning;
  tuning.parameters = {{"greed", ParameterType::kFloat, 1, 0, 4, "how greedy", ""}};
  tuning.trajectory = {{10, {1.5}}, {20, {2.5}}};
  const Json blocks = toJson(buildTuningSection(tuning))["blocks"];
  EXPECT_EQ(blocks[0]["rows"][0][2]["text"], "2.5");
  EXPECT_EQ(blocks[1]["lines"][0]["points"], Json({{0, 1}, {20, 1.5}, {40, 2.5}}));
}

}  // namespace
}  // namespace turf
