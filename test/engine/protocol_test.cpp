#include "engine/protocol.hpp"

#include <gmock/gmock.h>

#include <memory>
#include <sstream>

#include "engine/referee/input.hpp"
#include "engine/step.hpp"
#include "test/support/board.hpp"
#include "test/support/positions.hpp"

namespace turf {
namespace {

// An in-memory pipe from the referee to one seat's TurnReader.
struct SeatConnection {
  const State& sendAndReadTurn(const State& state, int seat) {
    std::string text;
    formatInput(state, seat, text);
    pipe << text;
    return reader.readTurn();
  }

  std::stringstream pipe;
  TurnReader reader{pipe};
};

State readFirstTurn(const std::string& text) {
  std::istringstream input(text);
  return TurnReader(input).readTurn();
}

TEST(TurnReader, ReconstructsStateAndCountersForEachSeat) {
  std::unique_ptr<std::array<SeatConnection, kSeatCount>> connections;
  forEachRandomTurn(12, [&](const State& state, const Orders& /*seat0*/, const Orders& /*seat1*/) {
    if (state.turn == 0) connections = std::make_unique<std::array<SeatConnection, kSeatCount>>();
    for (int seat = 0; seat < kSeatCount; ++seat) {
      EXPECT_TRUE(
          isSamePosition((*connections)[seat].sendAndReadTurn(state, seat), state.toPerspective(seat)));
    }
  });
}

TEST(TurnReader, ResetsNoProgressCounterOnScrapChange) {
  SeatConnection connection;
  State state = parseBoard("2A 8a 8 8b1");
  for (; !state.isTerminal(); applyResolvedOrders(state, {}, {}))
    EXPECT_TRUE(isSamePosition(connection.sendAndReadTurn(state, 0), state));
  EXPECT_EQ(state.turn, kMaxNoProgressTurns + 1);
}

TEST(TurnReader, AcceptsBomCrlfAndExtraWhitespace) {
  const State read = readFirstTurn(
      "\xEF\xBB\xBF"
      "2 1\r\n\r\n10 25 \r\n8 1 2 0 0 1 0\r\n\t6 0 0 1 0 0 1");
  EXPECT_TRUE(isSameBoard(read, parseBoard("8a2 6B", 10, 25)));
}

TEST(TurnReader, ReportsMalformedField) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"hello", "input line 1: width: expected an integer from 1 to 24, got 'hello'"},
      {"25 12", "width: expected an integer from 1 to 24, got '25'"},
      {"2 0", "height: expected"},
      {"1 1\n10 99999999999999999999", "input line 2: matter: expected"},
      {"1 1\n10 -10", "matter: expected"},
      {"1 1\n10 10\n8 1 0", "unexpected EOF, expected recycler"},
      {"1 1\n10 10\n8.5 1 0 0 0 0 0", "scrap: expected an integer from 0 to 15, got '8.5'"},
      {"1 1\n10 10\n8 2 0 0 0 0 0", "input line 3: owner: expected"},
      {"1 1\n10 10\n8 - 0 0 0 0 0", "owner: expected"},
      {"1 1\n10 10\n8 -1 3 0 0 0 0", "inconsistent scrap"},
      {"1 1\n10 10\n0 1 0 0 0 0 0", "inconsistent scrap"},
      {"1 1\n10 10\n8 1 1 1 0 0 0", "inconsistent scrap"},
      {"2 1\n10 10\n8 1 600 0 0 0 0\n8 1 600 0 0 0 0", "units + matter / 10 exceeds 1000"}};
  for (const auto& testCase : cases)
    EXPECT_THAT([&] { readFirstTurn(testCase.first); },
                testing::ThrowsMessage<std::exception>(testing::HasSubstr(testCase.second)));
}

TEST(TurnReader, ParsesOrRejectsCorruptedInput) {
  std::string validInput;
  formatInput(parseBoard("8a2 . 3A \n 6 9b 4b12"), 0, validInput);
  Random random(1);
  int rejectedCount = 0;
  for (int attempt = 0; attempt < 1000; ++attempt) {
    std::string text = validInput;
    const int position = random.nextInt(static_cast<int>(text.size()));
    text[position] = static_cast<char>(attempt % 2 == 0 ? '0' + random.nextInt(10) : random.nextInt(256));
    try {
      const State state = readFirstTurn(text);
      EXPECT_FALSE(((state.occupied | state.recyclers) - state.land).hasAny()) << text;
    } catch (const std::runtime_error&) {
      ++rejectedCount;
    }
  }
  EXPECT_GT(rejectedCount, 500);
}

TEST(FormatOrders, FormatsEachActionType) {
  Orders orders;
  EXPECT_EQ(formatOrders(orders), "WAIT");
  orders.addBuild(toCell(0, 11));
  orders.addSpawn(toCell(23, 0), 2);
  orders.addMove(toCell(1, 2), toCell(1, 3), 14);
  EXPECT_EQ(formatOrders(orders), "BUILD 0 11;SPAWN 2 23 0;MOVE 14 1 2 1 3");
}

TEST(FormatOrders, RespectsServerOutputLimit) {
  Orders orders;
  while (!orders.isFull()) orders.addMove(toCell(22, 11), toCell(23, 11), kMaxRobotCount);
  EXPECT_LT(formatOrders(orders).size(), 10000);
}

}  // namespace
}  // namespace turf
