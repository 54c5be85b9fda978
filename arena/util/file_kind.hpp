// The kinds of file that turf writes, recognized by content, since users choose the file names.
#pragma once

#include <string>
#include <string_view>

namespace turf {

enum class FileKind {
  kOther,  // no recognizable format: a table, Markdown, a build log
  kDatabase,
  kReplay,
  kRefereeLog,
  kMaps,
  kNetwork,
  kCheckpoint,
  kCurve,
  kPage,
  kChart,
  kSource,  // C++ source code, which includes a bundle
  kExport,
  kProjectFile,
};

constexpr std::string_view kProjectFileName = "turf.toml";

// `path` is an existing regular file. Throws std::runtime_error if it cannot be read.
FileKind detectFileKind(const std::string& path);
// For example "a results database".
std::string_view describeFileKind(FileKind kind);

}  // namespace turf
