#include "arena/cli/options.hpp"

#include <gmock/gmock.h>

namespace turf {
namespace {

class OptionConstraintTest : public testing::Test {
 protected:
  OptionConstraintTest() {
    options_.addOption("map", map_, "NAME", "");
    options_.addOption("seed", seed_, "S", "");
    options_.addOption("offset", offset_, "N", "");
    options_.addExclusion("map", {"seed"});
    options_.addRequirement("offset", {"seed"});
  }

  void parseArguments(const std::vector<std::string>& arguments, const std::vector<OptionDefault>& defaults) {
    options_.parseArguments(arguments, [&defaults] { return defaults; });
  }

  Options options_;
  std::string map_;
  int seed_ = 0;
  int offset_ = 0;
};

TEST_F(OptionConstraintTest, RefusesTypedConflicts) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"--seed=1", "--map=a"}, "--map and --seed are mutually exclusive"},
           {{"--offset=1"}, "--offset requires --seed"},
           {{"--map", ""}, "--map: expected NAME, got an empty string"}}) {
    EXPECT_THAT([&] { parseArguments(arguments, {}); }, testing::ThrowsMessage<UsageError>(message));
  }
}

TEST_F(OptionConstraintTest, TypedOptionRemovesConflictingDefaults) {
  parseArguments({"--map=a"}, {{"seed", {"1"}}, {"offset", {"2"}}});
  EXPECT_EQ(std::tuple(map_, seed_, offset_), std::tuple("a", 0, 0));
}

TEST_F(OptionConstraintTest, CommandDefaultOverridesSharedDefaultAndMeetsRequirement) {
  parseArguments({"--offset=2"}, {{"seed", {"1"}}, {"seed", {"5"}, true}, {"map", {"a"}, true}});
  EXPECT_EQ(std::tuple(map_, seed_, offset_), std::tuple("", 1, 2));
}

}  // namespace
}  // namespace turf
