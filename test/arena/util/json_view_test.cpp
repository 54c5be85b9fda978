#include "arena/util/json_view.hpp"

#include <gtest/gtest.h>

namespace turf {
namespace {

TEST(JsonView, FindsOnlyDirectMembers) {
  const JsonView root(
      R"( {"a": {"x": 1, "y": ["}\"", {}]}, "q\"\u00e9": "b\\", "n": null, "x": -2.5e1, "é": "7"})");
  EXPECT_EQ(root.findMember("x").toNumber(), -25);
  EXPECT_EQ(root.findMember("a").findMember("x").toNumber(), 1);
  EXPECT_EQ(root.findMember("a").findMember("y").toText(), R"(["}\"", {}])");
  EXPECT_EQ(root.findMember("q\"é").toText(), "b\\");
  EXPECT_EQ(root.findMember("é").toText(), "7");
  EXPECT_EQ(root.findMember("é").toNumber(), std::nullopt);
  EXPECT_TRUE(root.findMember("n").isNull());
  EXPECT_FALSE(root.findMember("y").exists());
  EXPECT_FALSE(root.findMember("a").findMember("n").exists());
  EXPECT_FALSE(root.findMember("x").findMember("x").exists());
}

TEST(JsonView, StopsAtEndOfTruncatedText) {
  const std::string_view text = R"({"a":{"b":["c"]},"d":1})";
  for (size_t length = 0; length <= text.find('1'); ++length)
    EXPECT_FALSE(JsonView(text.substr(0, length)).findMember("d").exists()) << length;
}

}  // namespace
}  // namespace turf
