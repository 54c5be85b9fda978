#include "arena/util/output_file.hpp"

#include <gmock/gmock.h>

#include "arena/util/input_file.hpp"
#include "arena/util/temporary_directory.hpp"
#include "test/support/files.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

auto throwsError(const std::string& message) {
  return testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(message));
}

std::string createReplayText(const std::string& answer, int elapsedMs) {
  return R"({"format":"turf-replay","turns":[[{"answer":")" + answer + R"(","ms":)" +
         std::to_string(elapsedMs) + "}]]}";
}

class OutputFileTest : public testing::Test {
 protected:
  TemporaryDirectory directory_;
  std::string path_ = directory_ / "file.json";
};

TEST_F(OutputFileTest, ReplacesOnlyFilesOfTheSameKind) {
  const std::vector<std::pair<FileKind, std::string>> samples = {
      {FileKind::kDatabase, "SQLite format 3"},
      {FileKind::kReplay, createReplayText("WAIT", 1)},
      {FileKind::kRefereeLog, R"({"errors":{},"format":"turf-replay"})"},
      {FileKind::kMaps, "\xEF\xBB\xBF# seed 1\r\n\r\nTURF-MAP 1\r\n"},
      {FileKind::kNetwork, "turf-net\x03"},
      {FileKind::kCheckpoint, "\xAD" + std::string(2 << 20, 'x') + "turf-checkpoint"},
      {FileKind::kCurve, R"({"entropy":1,"ratings":[]})"},
      {FileKind::kPage, "<!DOCTYPE html>"},
      {FileKind::kChart, "<svg></svg>"},
      {FileKind::kSource, "// bot\n#pragma once\n"},
      {FileKind::kExport, "run,pair,seed,seat_a,points_a\n"},
      {FileKind::kExport, R"({"run":1,"points_a":1})"}};
  for (const auto& [existingKind, existingContents] : samples) {
    writeFile(path_, existingContents);
    for (const auto& [kind, contents] : samples) {
      if (kind == existingKind) continue;
      EXPECT_THAT([&] { writeOutputFile(path_, kind, contents); },
                  throwsError("is " + std::string(describeFileKind(existingKind))));
    }
    EXPECT_EQ(readFile(path_), existingContents);
    EXPECT_NO_THROW(writeOutputFile(path_, existingKind, existingContents));
  }
}

TEST_F(OutputFileTest, RefusesInputUnderAnyName) {
  writeFile(path_, "\xEF\xBB\xBFinput");
  EXPECT_EQ(readInputFile(path_, 1), "input");
  fs::create_symlink("file.json", directory_ / "symbolic");
  fs::create_hard_link(path_, directory_ / "hard");
  for (const char* name : {"file.json", "./file.json", "symbolic", "hard"})
    EXPECT_THAT([&] { writeOutputFile(directory_ / name, FileKind::kOther, ""); },
                throwsError("is an input"));
  updateInputFile(path_, FileKind::kOther, "updated");
  EXPECT_EQ(readFile(path_), "updated");
}

TEST_F(OutputFileTest, RenamesOverTheTargetOfALink) {
  fs::create_symlink("file.json", directory_ / "link");
  writeOutputFile(directory_ / "link", FileKind::kOther, "first");
  fs::permissions(path_, fs::perms::owner_all);
  std::ifstream earlierReader(path_);
  writeOutputFile(directory_ / "link", FileKind::kOther, "second");
  EXPECT_EQ(std::string(std::istreambuf_iterator<char>(earlierReader), {}), "first");
  EXPECT_EQ(readFile(path_), "second");
  EXPECT_TRUE(fs::is_symlink(directory_ / "link"));
  EXPECT_EQ(fs::status(path_).permissions(), fs::perms::owner_all);
  EXPECT_EQ(std::distance(fs::directory_iterator(directory_.getPath()), {}), 2);
}

TEST_F(OutputFileTest, KeepsTheReplayOfAnotherGame) {
  EXPECT_EQ(writeReplayWithUniqueName(path_, createReplayText("WAIT", 1)), path_);
  EXPECT_EQ(writeReplayWithUniqueName(path_, createReplayText("WAIT", 2)), path_);
  EXPECT_EQ(writeReplayWithUniqueName(path_, createReplayText("MOVE", 1)), directory_ / "file.2.json");
  EXPECT_THAT([&] { writeOutputFile(path_, FileKind::kReplay, createReplayText("MOVE", 1)); },
              throwsError("another game"));
  writeOutputFile(path_, FileKind::kReplay, createReplayText("WAIT", 3));
  EXPECT_EQ(readFile(path_), createReplayText("WAIT", 3));
}

TEST_F(OutputFileTest, ReportsUnwritablePathsBeforeWriting) {
  fs::create_symlink("loop", directory_ / "loop");
  for (const char* name : {"missing/file", "", "loop"})
    EXPECT_THAT([&] { checkOutputFile(directory_ / name, FileKind::kOther); }, throwsError("cannot write"));
}

}  // namespace
}  // namespace turf
