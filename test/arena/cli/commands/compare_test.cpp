#include <fmt/core.h>

#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

// Creates a git repository whose bot captures more tiles in the second commit than in the first.
class CompareCommandTest : public CliTest {
 protected:
  CompareCommandTest() {
    // Maps of different widths, so that no pair is a duplicate.
    std::string maps;
    for (std::string row = " 8 8 8 8"; row.size() < 26; row += " 8")
      maps += fmt::format("turf-map 1\n8a1{0}\n8b1{0}\n", row);
    writeFile("rows.map", maps);
    runShell("git init -q 'my repo'");
    commitBotVersion("1");
    commitBotVersion("3");
  }

  void commitBotVersion(const std::string& stepCount) const {
    writeScriptedBot("my repo/source.sh", stepCount);
    runShell(
        "cd 'my repo' && git add -A && git -c user.name=t -c user.email=t@localhost -c commit.gpgsign=false "
        "commit -qm change");
  }
  std::string buildCompareArguments(const std::string& versions) const {
    return "compare " + versions +
           " --repo 'my repo' --run 'sh built.sh' --map rows.map --time-scale 1000 -n 18 --build " +
           quoteShellArgument("cat *.sh >built && mv built built.sh && echo >>" +
                              quoteShellArgument(directory_ / "builds"));
  }
};

TEST_F(CompareCommandTest, FailsOnRegressionAndCachesBuilds) {
  EXPECT_EQ(runTurfJson(buildCompareArguments("HEAD~1 HEAD --markdown better.md"))["wins"], 18);
  EXPECT_THAT(readFile("better.md"), testing::HasSubstr("### Improvement: +"));
  EXPECT_EQ(runTurfJson(buildCompareArguments("HEAD HEAD~1 --markdown worse.md --report worse.html"),
                        1)["regression"],
            true);
  EXPECT_THAT(readFile("worse.html"), testing::HasSubstr("<title>turf report</title>"));
  EXPECT_THAT(readFile("worse.md"), testing::HasSubstr("### Regression: -"));
  EXPECT_THAT(readFile("worse.md"), testing::HasSubstr("| seat | 0 | 9 | 0.0% |"));
  EXPECT_EQ(readFile("builds"), "\n\n");
}

TEST_F(CompareCommandTest, PlaysWorkingTreeWithoutModifyingRepository) {
  writeFile("my repo/a-new-file.sh", "exit 3\n");
  const std::string snapshotCommand = "find 'my repo' -type f -exec cksum {} + | sort";
  const std::string snapshotBefore = runShell(snapshotCommand).stdoutText;
  const CompletedProcess run = runTurf(buildCompareArguments(""));
  EXPECT_EQ(run.exitStatus.code, 1);
  EXPECT_THAT(run.stdoutText, testing::HasSubstr("Regression: the new version forfeited 18 games"));
  EXPECT_EQ(runShell(snapshotCommand).stdoutText, snapshotBefore);
}

TEST_F(CompareCommandTest, SkipsOnlyBaseWithoutBot) {
  EXPECT_EQ(runTurf(buildCompareArguments("HEAD~2")).exitStatus.code, 2);
  EXPECT_EQ(runTurfJson(buildCompareArguments("HEAD~2 --skip-without-base"))["games"], 0);
  EXPECT_TRUE(failsWithError(buildCompareArguments("mistyped --skip-without-base"), "mistyped"));
  EXPECT_TRUE(failsWithError("compare --repo mistyped --skip-without-base", "mistyped"));
  EXPECT_TRUE(failsWithError("compare --repo 'my repo' --build 'echo no compiler; false' --skip-without-base",
                             "no compiler"));
}

}  // namespace
}  // namespace turf
