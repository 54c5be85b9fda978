// Building two git versions of a bot.
#include "arena/players/git_version.hpp"

#include <gmock/gmock.h>

#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

// HEAD~2 has no bot, and HEAD~1 and HEAD have different ones.
class GitVersionTest : public CliTest {
 protected:
  GitVersionTest() {
    setenv("TURF_CACHE", (directory_ / "cache").c_str(), 1);
    runShell("git init -q 'my repo'");
    commitFile("README", "");
    commitFile("source", "echo WAIT # old");
    commitFile("source", "echo WAIT # new");
  }
  ~GitVersionTest() override { unsetenv("TURF_CACHE"); }

  void commitFile(const std::string& name, const std::string& text) const {
    writeFile("my repo/" + name, text);
    runShell(
        "cd 'my repo' && git add -A && git -c user.name=t -c user.email=t@localhost -c commit.gpgsign=false "
        "commit -qm change");
  }
  std::string readBaseScript() const {
    for (const std::string& path : listBotFiles(buildGitVersionPair(config_, "HEAD~1", "HEAD").base)) {
      if (path.ends_with("/bot")) return runShell("cat " + quoteShellArgument(path)).stdoutText;
    }
    return {};
  }
  std::string getFailure(const std::string& baseVersion) const {
    try {
      buildGitVersionPair(config_, baseVersion, "HEAD");
    } catch (const BaseLacksBotError&) {
      return "skipped";
    } catch (const std::exception& error) {
      return error.what();
    }
    return "none";
  }

  GitBuildConfig config_ = {directory_ / "my repo", "cp source bot", "sh bot"};
};

TEST_F(GitVersionTest, RebuildsWhenEnvironmentOrToolchainChanges) {
  writeFile("compiler", "echo \"# 1$TURF_TEST_FLAGS\"");
  config_.buildCommand = "sh " + directory_ / "compiler" + " >bot; echo >>" + directory_ / "builds";
  EXPECT_EQ(readBaseScript(), "# 1\n");
  EXPECT_EQ(readBaseScript(), "# 1\n");
  EXPECT_EQ(readFile("builds"), "\n\n");
  writeFile("compiler", "echo \"# 22$TURF_TEST_FLAGS\"");
  EXPECT_EQ(readBaseScript(), "# 22\n");
  setenv("TURF_TEST_FLAGS", " -O2", 1);
  EXPECT_EQ(readBaseScript(), "# 22 -O2\n");
  unsetenv("TURF_TEST_FLAGS");
}

TEST_F(GitVersionTest, RedirectsAbsolutePathsOfRepository) {
  runShell("ln -s 'my repo' link");
  config_.buildCommand = "cp '" + directory_ / "my repo/source' bot";
  config_.runCommand = "sh " + directory_ / "link/bot";
  EXPECT_EQ(readBaseScript(), "echo WAIT # old");
}

TEST_F(GitVersionTest, RefusesScriptThatReadsCheckout) {
  commitFile("wrapper", ". '" + directory_ / "my repo/source'");
  config_.runCommand = "sh wrapper";
  EXPECT_THAT(getFailure("HEAD"), testing::HasSubstr("my repo/source from the checkout"));
}

TEST_F(GitVersionTest, SkipsOnlyBaseThatLacksBot) {
  EXPECT_EQ(getFailure("HEAD~1"), "none");
  EXPECT_EQ(getFailure("HEAD~2"), "skipped");
  EXPECT_EQ(getFailure("HEAD~3"), "skipped");
  EXPECT_THAT(getFailure("HAED~1"), testing::HasSubstr("unknown git revision 'HAED~1'"));
  config_.buildCommand = "grep new source >bot";
  EXPECT_THAT(getFailure("HEAD~1"), testing::HasSubstr("the build of HEAD~1"));
  config_.buildCommand = "mistyped-command";
  EXPECT_THAT(getFailure("HEAD~3"), testing::HasSubstr("exited with status 127"));
  config_ = {config_.repository, "true", "sh source"};
  EXPECT_EQ(getFailure("HEAD~2"), "skipped");
  config_.runCommand = "./mistyped";
  EXPECT_THAT(getFailure("HEAD~2"), testing::HasSubstr("cannot start ./mistyped"));
  config_.repository = directory_ / "mistyped";
  EXPECT_THAT(getFailure("HEAD"), testing::HasSubstr("git: "));
}

}  // namespace
}  // namespace turf
