#include "arena/text/strings.hpp"

#include <gtest/gtest.h>

namespace turf {
namespace {

TEST(TruncateForDisplay, KeepsBothEndsAndWholeCharacters) {
  EXPECT_EQ(truncateForDisplay("a\tb"), "a?b");
  const std::string padding(59, 'x');
  EXPECT_EQ(truncateForDisplay(padding + "é middle é" + padding), padding + "..." + padding);
  EXPECT_TRUE(truncateForDisplay(std::string(500, 'x') + " v2").ends_with(" v2"));
}

}  // namespace
}  // namespace turf
