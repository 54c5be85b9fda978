#include <gmock/gmock.h>
#include <sstream>
#include "arena/game/game_record.hpp"
#include "arena/storage/replays.hpp"
#include "arena/storage/tunings.hpp"
#include "test/support/cli_test_fixture.hpp"

namespace turf {
namespace {

// The samples in test/data/released were written by the first release.
class ReleasedFormatsTest : public CliTest {
 protected:
  ReleasedFormatsTest() {
    runShell("cp " + quoteShellArgument(std::filesystem::absolute("test/data/released").string()) +
             "/*.* . && gunzip *.gz && cp results.db original.db");
  }

  void expectReleasedExport(const std::string& file) const {
    std::istringstream actualLines(runTurf("export --format jsonl " + file).stdoutText);
    std::istringstream expectedLines(readFile("results.jsonl"));
    std::string actualLine;
    for (std::string expectedLine; std::getline(expectedLines, expectedLine);) {
      ASSERT_TRUE(std::getline(actualLines, actualLine));
      // New keys follow the released ones.
      expectedLine.back() = ',';
      ASSERT_THAT(actualLine, testing::StartsWith(expectedLine));
    }
    EXPECT_FALSE(std::getline(actualLines, actualLine));
  }
  bool isOriginalFile() const { return readFile("results.db") == readFile("original.db"); }
};

TEST_F(ReleasedFormatsTest, ReadsSchema1WithoutModifyingIt) {
  runShell("chmod a-w results.db");
  expectReleasedExport("results.db");
  EXPECT_TRUE(runTurf("report --db results.db --replays 1").isSuccess());
  EXPECT_TRUE(isOriginalFile());
}

TEST_F(ReleasedFormatsTest, WriterMigratesEveryTable) {
  const Json expected = runTurfJson("results results.db");
  const Store store(directory_ / "results.db", Store::OpenMode::kCreateIfMissing);
  EXPECT_FALSE(isOriginalFile());
  expectReleasedExport("results.db");
  EXPECT_EQ(runTurfJson("results results.db"), expected);
  const Database original(directory_ / "original.db", false);
  for (const std::string table :
       {"bots", "runs", "games", "replays", "tunings", "tuning_parameters", "tuning_values"}) {
    const std::string sql = "SELECT count(*) FROM " + table;
    EXPECT_EQ(store.getDatabase().prepareQuery(sql).fetchScalar<int>(),
              original.prepareQuery(sql).fetchScalar<int>())
        << table;
  }
  EXPECT_FALSE(loadTunings(store).at(0).tunedValues.empty());
}

TEST_F(ReleasedFormatsTest, FailedMigrationLeavesFileUnchanged) {
  Database(directory_ / "results.db", false)
      .executeSql("UPDATE games SET forfeit_a = 'unknown' WHERE run = 2");
  runShell("cp results.db original.db");
  EXPECT_TRUE(failsWithError("match @random @greedy -n 2 --db results.db", "unknown forfeit reason"));
  EXPECT_TRUE(isOriginalFile());
}

TEST_F(ReleasedFormatsTest, ReadsReplay1AndMapFile1) {
  const auto seats = readReplay(directory_ / "replay.json").seats;
  EXPECT_THAT((std::array{seats[0].score, seats[1].score}), testing::UnorderedElementsAre(40, 2));
  EXPECT_EQ(runTurfJson("match @greedy:work=1 @random:work=1 -n 4 --map maps.txt")["games"], 4);
}

}  // namespace

}  // namespace turf
