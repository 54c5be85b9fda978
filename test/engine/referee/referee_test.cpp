#include "engine/referee/referee.hpp"

#include <gtest/gtest.h>

#include "test/support/board.hpp"
#include "test/support/positions.hpp"

namespace turf {
namespace {

TEST(ParseResponse, ReportsMalformedSegment) {
  EXPECT_EQ(parseResponse("BUILD 1 2; wait ;BUILD 3 4").protocolError, "wait");
  EXPECT_EQ(parseResponse("SPAWN 2147483648 0 0").protocolError, "SPAWN 2147483648 0 0");
  EXPECT_EQ(parseResponse("").protocolError, "");
  EXPECT_EQ(parseResponse(";").protocolError, std::nullopt);
}

TEST(ParseResponse, TruncatesMessageAtCharacterBoundary) {
  EXPECT_EQ(parseResponse("MESSAGE " + std::string(48, 'x')).message, std::string(48, 'x'));
  EXPECT_EQ(parseResponse("MESSAGE " + std::string(45, 'x') + "éééé").message, std::string(45, 'x') + "é...");
}

TEST(Referee, ReportsSkipReasons) {
  const std::vector<std::pair<const char*, SkipReason>> cases = {
      {"BUILD 4 0", SkipReason::kNotOwned},
      {"SPAWN 1 2 0", SkipReason::kHasRecycler},
      {"BUILD 0 0", SkipReason::kHasRobots},
      {"SPAWN 429496730 0 0", SkipReason::kInsufficientMatter},
      {"SPAWN 0 0 0", SkipReason::kNonPositiveAmount},
      {"MOVE 1 0 0 0 0", SkipReason::kSameTile},
      {"MOVE 2 0 0 1 0", SkipReason::kInsufficientRobots},
      {"MOVE 1 0 0 4 0", SkipReason::kNoRoute},
      {"BUILD -1 0", SkipReason::kOutOfBounds}};
  for (const auto& [line, reason] : cases) {
    Referee referee(parseBoard("8a1 . 8A 8 8b1"));
    referee.playTurn(parseResponse(line), parseResponse("WAIT"));
    ASSERT_EQ(referee.getLastOutcome(0).skipped.size(), 1) << line;
    EXPECT_EQ(describeSkipReason(referee.getLastOutcome(0).skipped[0].reason), describeSkipReason(reason))
        << line;
    EXPECT_TRUE(referee.getLastOutcome(0).executedOrders.empty()) << line;
  }
}

TEST(Referee, ExecutesOnlyBuildsBeforeProtocolError) {
  Referee referee(parseBoard("8a 8a 8a1 8 8b", 30));
  referee.playTurn(parseResponse("SPAWN 1 2 0;MOVE 1 2 0 3 0;BUILD 0 0;oops;BUILD 1 0"),
                   parseResponse("WAIT"));
  EXPECT_TRUE(isSameBoard(referee.getState(), parseBoard("7A 7a 8a1 8 8b", 32, 20)));
  EXPECT_TRUE(referee.isTerminal());
  EXPECT_EQ(referee.getScore(0), kDisqualifiedScore);
  EXPECT_EQ(referee.getScore(1), 1);
}

}  // namespace
}  // namespace turf
