#include "maps/map_file.hpp"

#include <gmock/gmock.h>

#include "test/support/board.hpp"
#include "test/support/positions.hpp"

namespace turf {
namespace {

TEST(MapFile, AcceptsSeparatorCaseAndLineEndingVariants) {
  for (const char* text :
       {"turf-map 1\nmatter 10 25\n10a2 . 6br\n8a 0 8b\n",
        "\xEF\xBB\xBFturf-map 1\r\nmatter 10 25\r\n10a2 . 6br\r\n8a 0 8b",
        "\n# Two camps\nTURF-MAP 1\n\n\t10A2\t.\t6BR # a wall\n\n8A 0 8B  \nMatter 10 25\n\n",
        "turf-map 1,,\rmatter,10,25\r10a2,.,6br\r8a,0,8b\r"}) {
    const std::vector<State> maps = parseMaps(text);
    ASSERT_EQ(maps.size(), 1);
    EXPECT_TRUE(isSamePosition(maps[0], parseBoard("aa2 . 6B \n 8a . 8b", 10, 25))) << text;
  }
}

TEST(MapFile, RoundTripsMaps) {
  std::string text;
  std::vector<State> written;
  forEachRandomTurn(4, [&](const State& state, const Orders& /*seat0*/, const Orders& /*seat1*/) {
    if (state.turn % 10 == 0) text += formatMap(written.emplace_back(state));
  });
  const std::vector<State> read = parseMaps(text);
  ASSERT_EQ(read.size(), written.size());
  for (size_t i = 0; i < read.size(); ++i) EXPECT_TRUE(isSameBoard(read[i], written[i]));
}

std::string repeatString(const std::string& fragment, int repeatCount) {
  std::string text;
  while (repeatCount-- > 0) text += fragment;
  return text;
}

TEST(MapFile, ReportsLineNumberAndCause) {
  const std::string header = "turf-map 1\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "no map found"},
      {"{\"seed\": 1}", "line 1: not a map file"},
      {"turf-map 2\n8a 8b", "unsupported format version"},
      {header + header + "8a 8b", "line 1: map has no rows"},
      {header + "8a 8b\n8", "line 3: expected 2 tiles as in the first row, got 1"},
      {header + "8a 8c", "line 2: tile \"8c\""},
      {header + "8a -8b", "tile \"-8b\""},
      {header + "8a 8br2", "tile \"8br2\""},
      {header + "8a 8b99999999999", "tile \"8b99999999999\""},
      {header + "8a 16b", "expected scrap of at most 15"},
      {header + "8a 0b", "expected no owner on grass"},
      {header + "8a 8", "side b owns no tile"},
      {header + "8a65537 8b", "expected at most 300 robots"},
      {header + "matter 2000 0\n8a101 8b", "side a: expected robots + matter / 10 of at most 300, got 301"},
      {header + "matter 10\n8a 8b", "matter: expected 2 non-negative integers"},
      {header + "matter 1 1\nmatter 2 2\n8a 8b", "duplicate matter line"},
      {header + repeatString("8a ", 25), "at most 24 tiles"},
      {header + repeatString("8a 8b\n", 13), "at most 12 rows"},
      {header + std::string(20000, '8'), "expected at most 10000 bytes per line, got 20000"}};
  for (const auto& testCase : cases)
    EXPECT_THAT([&] { parseMaps(testCase.first); },
                testing::ThrowsMessage<std::exception>(testing::HasSubstr(testCase.second)));
}

TEST(MapFile, ReportsSourceName) {
  EXPECT_THAT([] { parseMaps("8a 8b", "mine.map"); },
              testing::ThrowsMessage<std::runtime_error>(testing::StartsWith("mine.map: line 1")));
}

}  // namespace
}  // namespace turf
