#include <gtest/gtest.h>

#include <iostream>

#include "engine/referee/referee.hpp"
#include "test/support/positions.hpp"
#include "test/support/recordings.hpp"

namespace turf {
namespace {

ParsedResponse parseRecordedResponse(const RecordedTurn& turn, int seat) {
  const std::optional<std::string>& line = turn.responses[seat];
  return line ? parseResponse(*line) : createMissingResponse();
}

void expectSameGame(const RecordedGame& game) {
  SCOPED_TRACE("seed " + std::to_string(game.seed));
  Referee referee(generateMap(game.seed, game.league));
  for (const RecordedTurn& turn : game.turns) {
    const State& state = referee.getState();
    ASSERT_FALSE(referee.isTerminal()) << "turn " << state.turn;
    ASSERT_TRUE(isSameBoard(state, turn.position)) << "turn " << state.turn;
    for (int seat = 0; seat < kSeatCount; ++seat) {
      ASSERT_EQ(computeInputChecksum(state, seat), turn.inputChecksums[seat]) << "turn " << state.turn;
    }
    referee.playTurn(parseRecordedResponse(turn, 0), parseRecordedResponse(turn, 1));
  }
  EXPECT_TRUE(referee.isTerminal());
  EXPECT_EQ((std::array{referee.getScore(0), referee.getScore(1)}), game.scores);
}

class Conformance : public testing::TestWithParam<const char*> {};

TEST_P(Conformance, EveryTurnIsAsRecorded) {
  const int gameCount = forEachRecordedGame(GetParam(), expectSameGame);
  EXPECT_GT(gameCount, 0);
  std::cout << gameCount << " games checked\n";
}

INSTANTIATE_TEST_SUITE_P(Recordings, Conformance, testing::Values("commands", "random_games", "bot_games"),
                         [](const auto& kind) { return kind.param; });

}  // namespace
}  // namespace turf
