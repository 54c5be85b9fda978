#include "arena/util/file_kind.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <utility>

#include "arena/text/strings.hpp"
#include "arena/util/input_file.hpp"
#include "maps/text_file.hpp"

namespace turf {
namespace {

// Every text format is recognized within this many bytes.
constexpr size_t kHeadByteCount = 1 << 20;

// SQLite keeps committed transactions beside the database, in files with these suffixes.
bool isDatabaseSidecar(const std::string& path) {
  for (const std::string_view suffix : {"-wal", "-shm", "-journal"}) {
    if (!path.ends_with(suffix)) continue;
    const std::string databasePath = path.substr(0, path.size() - suffix.size());
    return std::filesystem::is_regular_file(databasePath) &&
           detectFileKind(databasePath) == FileKind::kDatabase;
  }
  return false;
}

// A checkpoint is a CBOR map with sorted keys, so its format name follows the weights.
bool isCheckpoint(const std::string& path, std::string_view head) {
  constexpr int kCborTypeShift = 5;
  constexpr int kCborMapType = 5;
  constexpr size_t kMaxSearchedByteCount = 1 << 30;
  return !head.empty() && static_cast<unsigned char>(head.front()) >> kCborTypeShift == kCborMapType &&
         readFilePrefix(path, kMaxSearchedByteCount).contains("turf-checkpoint");
}

std::string_view findFirstUncommentedLine(std::string_view text, std::string_view commentPrefix) {
  while (!text.empty()) {
    const std::string_view line = boost::trim_copy(consumeLine(text));
    if (!line.empty() && !line.starts_with(commentPrefix)) return line;
  }
  return {};
}

FileKind detectJsonKind(std::string_view head) {
  if (head.starts_with(R"({"errors":)")) return FileKind::kRefereeLog;
  if (head.contains(R"("turf-replay")") || head.contains(R"("frames")")) return FileKind::kReplay;
  if (head.contains(R"("points_a")")) return FileKind::kExport;
  if (head.contains(R"("ratings")") && head.contains(R"("entropy")")) return FileKind::kCurve;
  return FileKind::kOther;
}

FileKind detectTextKind(std::string_view head) {
  if (head.starts_with('{') || head.starts_with('[')) return detectJsonKind(head);
  if (boost::istarts_with(head, "<!doctype html") || boost::istarts_with(head, "<html"))
    return FileKind::kPage;
  if (head.starts_with("<svg")) return FileKind::kChart;
  const std::string_view firstLine = findFirstUncommentedLine(head, "#");
  if (boost::istarts_with(firstLine, "turf-map")) return FileKind::kMaps;
  if (firstLine.contains("seat_a") && firstLine.contains("points_a")) return FileKind::kExport;
  const std::string_view firstCodeLine = findFirstUncommentedLine(head, "//");
  if (firstCodeLine.starts_with("#include") || firstCodeLine.starts_with("#pragma") ||
      (head.starts_with("//") && head.contains("`turf bundle`"))) {
    return FileKind::kSource;
  }
  return FileKind::kOther;
}

}  // namespace

FileKind detectFileKind(const std::string& path) {
  if (std::filesystem::path(path).filename() == kProjectFileName) return FileKind::kProjectFile;
  const std::string head = readFilePrefix(path, kHeadByteCount);
  if (head.starts_with("SQLite format 3") || isDatabaseSidecar(path)) return FileKind::kDatabase;
  if (head.starts_with("turf-net")) return FileKind::kNetwork;
  if (isCheckpoint(path, head)) return FileKind::kCheckpoint;
  return detectTextKind(boost::trim_copy(stripByteOrderMark(head)));
}

std::string_view describeFileKind(FileKind kind) {
  switch (kind) {
    case FileKind::kOther:
      return "text";
    case FileKind::kDatabase:
      return "a results database";
    case FileKind::kReplay:
      return "a replay";
    case FileKind::kRefereeLog:
      return "a referee log";
    case FileKind::kMaps:
      return "a map file";
    case FileKind::kNetwork:
      return "a network";
    case FileKind::kCheckpoint:
      return "a training checkpoint";
    case FileKind::kCurve:
      return "a learning curve";
    case FileKind::kPage:
      return "an HTML file";
    case FileKind::kChart:
      return "an SVG chart";
    case FileKind::kSource:
      return "a C++ source file";
    case FileKind::kExport:
      return "an export of results";
    case FileKind::kProjectFile:
      return "a project file";
  }
  std::unreachable();
}

}  // namespace turf
