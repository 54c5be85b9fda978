// Tests of the parsers of command lines, bot lists and metrics.
#include <gmock/gmock.h>

#include "arena/players/bot_list.hpp"
#include "arena/players/metrics_parser.hpp"
#include "arena/process/command_line.hpp"
#include "arena/util/temporary_directory.hpp"
#include "test/support/files.hpp"

namespace turf {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using StringList = std::vector<std::string>;

TEST(SplitCommandLine, FollowsShellQuotingRules) {
  EXPECT_EQ(splitCommandLine(R"( a\ b 'c "d'e "f\"\g" '' $h* )"),
            (StringList{"a b", "c \"de", "f\"\\g", "", "$h*"}));
  EXPECT_THAT([] { splitCommandLine("a 'b"); },
              ThrowsMessage<std::exception>(HasSubstr("unterminated quote")));
  EXPECT_THAT([] { splitCommandLine("./bot 2>log"); },
              ThrowsMessage<std::exception>(HasSubstr("unquoted shell operator '>'")));
}

TEST(MetricsParser, ParsesAllTagsAtAnyChunkSize) {
  const std::string log =
      "noise\n[PDATA] depth = 3\r\n[pdata] depth=4\n[PDATA+] nodes = 1.5\n[PDATA+] nodes = 2.5\n[TDATA] kind "
      "= a = b\n"
      "[PDATA][12] eval = -0.25\n[PDATA] no value\n[PDATA] long = " +
      std::string(600, '1') + "\n";
  for (const size_t chunkSize : {size_t{1}, size_t{7}, log.size()}) {
    MetricsParser parser;
    for (size_t start = 0; start < log.size(); start += chunkSize)
      parser.parseChunk(log.substr(start, chunkSize));
    EXPECT_EQ(
        parser.toJsonText(),
        R"({"game":{"kind":"a = b"},"player":{"depth":4,"nodes":4},"turns":{"12":{"player":{"eval":-0.25}}}})");
  }
}

TEST(BotList, AcceptsBomAndCrlfAndReportsInvalidLine) {
  const TemporaryDirectory directory;
  const std::string path = directory / "bots.conf";
  writeFile(path, "\xEF\xBB\xBF# mine\r\n\r\n Old Bot = @greedy:seed=2 \r\nnew=@random");
  EXPECT_EQ(BotList(path).getNames(), (StringList{"Old Bot", "new"}));
  EXPECT_EQ(BotList(path).resolveNameOrSpec("OLD BOT").spec, "@greedy:seed=2");
  writeFile(path, "a = @random\n@greedy:seed=2\n");
  EXPECT_THAT([&] { return BotList(path); },
              ThrowsMessage<std::exception>(HasSubstr("line 2: expected NAME = BOT")));
  writeFile(path, "a = @random\nA = @greedy\n");
  EXPECT_THAT([&] { return BotList(path); },
              ThrowsMessage<std::exception>(HasSubstr("line 2: duplicate bot name 'A'")));
}

TEST(BotList, AcceptsCommentsQuotesAndNoBreakSpaces) {
  const TemporaryDirectory directory;
  const std::string path = directory / "bots.conf";
  const std::string pathWithSpace = quoteShellArgument(directory / "my bot");
  writeFile(directory / "my bot", "");
  writeFile(path, "a =\u00A0@greedy  # it's old\nb = \"sh x '#1' y#2\" # quoted\nc = " + pathWithSpace);
  const BotList list(path);
  EXPECT_EQ(list.resolveNameOrSpec("a").spec, "@greedy");
  EXPECT_EQ(list.resolveNameOrSpec("b").spec, "sh x '#1' y#2");
  EXPECT_EQ(list.resolveNameOrSpec("c").spec, pathWithSpace);
  writeFile(path, "\na = ./bot 'x");
  EXPECT_THAT([&] { return BotList(path); },
              ThrowsMessage<std::exception>(HasSubstr("line 2: unterminated quote")));
  writeFile(path, "# nothing yet\n");
  EXPECT_THAT([&] { return BotList(path); }, ThrowsMessage<std::exception>(HasSubstr("defines no bots")));
}

}  // namespace
}  // namespace turf
