#include "arena/agents/registry.hpp"

#include <gmock/gmock.h>

namespace turf {
namespace {

void expectSpecError(const std::string& spec, const std::string& expectedMessage) {
  EXPECT_THAT([&] { createBuiltinBot(spec); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(expectedMessage)))
      << spec;
}

TEST(BotSpec, RefusesParametersThatWouldBeIgnored) {
  expectSpecError("@planner:repeats=1,Repeats=2", "repeats: duplicate parameter");
  expectSpecError("@planner:ms=5,work=1", "ms and work are mutually exclusive");
  expectSpecError("@chooser:weights=a.net", "weights requires evaluator=learned, got evaluator=advanced");
  expectSpecError("@chooser:evaluator=win,weights=a.net", "got evaluator=win");
  expectSpecError("@chooser:openingTurns=2", "@chooser has no parameter 'openingTurns'");
  expectSpecError("@turf:weights= ", "expected key=value, got 'weights='");
  EXPECT_EQ(createBuiltinBot("@planner:ms=5,work=0").limits.moveTimeMs, 5);
}

TEST(BotSpec, ReportsRangeOfInvalidNumber) {
  for (const std::string text : {"101", "-1", "1.5", "nan", "1e999", "2x"})
    expectSpecError("@planner:repeats=" + text,
                    "repeats: expected an integer from 0 to 100, got '" + text + "'");
  expectSpecError("@planner:seed=-1", "from 0 to 2147483647");
  expectSpecError("@planner:retreat=2", "retreat: expected 0 or 1");
}

TEST(BotSpec, IgnoresCaseAndWhitespace) {
  EXPECT_EQ(createBuiltinBot(" @Planner : Retreat = ON , WORK = +1E2 ,\r\n").limits.nodeLimit, 100);
}

TEST(BotSpec, SetsParameterWithoutDuplicatingIt) {
  EXPECT_EQ(setSpecParameter("@planner", "work", "2"), "@planner:work=2");
  EXPECT_EQ(setSpecParameter("@planner:Work=1,seed=3", "work", "2"), "@planner:seed=3,work=2");
}

}  // namespace
}  // namespace turf
