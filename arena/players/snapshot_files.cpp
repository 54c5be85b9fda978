#include "arena/players/snapshot_files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

#include "arena/players/bot_identity.hpp"
#include "arena/util/file_kind.hpp"
#include "arena/util/log.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kBytesPerMegabyte = 1 << 20;
constexpr size_t kMaxScannedEntryCount = 50000;

bool isExcludedFromScan(const fs::path& path) {
  const std::string name = path.filename();
  const bool isBuildIntermediate =
      name == "__pycache__" || name == "CMakeFiles" || name.ends_with(".o") || name.ends_with(".a");
  return name.starts_with('.') || isBuildIntermediate || name.ends_with(kSnapshotDirectorySuffix) ||
         isSystemFile(path.string() + '/') || path == "/proc" || path == "/sys" || path == "/dev";
}

// Lists readable files breadth-first, up to kMaxScannedEntryCount entries, and follows symbolic links.
std::vector<fs::path> scanDirectories(const PathSet& directories) {
  std::vector<fs::path> files;
  std::deque<fs::path> queue(directories.begin(), directories.end());
  PathSet visitedDirectories;
  size_t entryCount = 0;
  for (std::error_code error; !queue.empty(); queue.pop_front()) {
    if (!visitedDirectories.insert(fs::canonical(queue.front(), error)).second) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(queue.front(), error)) {
      if (++entryCount > kMaxScannedEntryCount) return files;
      if (isExcludedFromScan(entry.path())) continue;
      if (entry.is_directory(error)) queue.push_back(entry.path());
      if (entry.is_regular_file(error) && access(entry.path().c_str(), R_OK) == 0)
        files.push_back(entry.path());
    }
  }
  return files;
}

// Returns every maximal run of file name characters in `files`.
std::unordered_set<std::string> collectFileNameTokens(const PathSet& files) {
  constexpr std::string_view kPunctuation = "._-+";
  std::unordered_set<std::string> tokens;
  for (const fs::path& file : files) {
    std::string token;
    for (const char character : readSmallFile(file) + '\n') {
      if (std::isalnum(static_cast<unsigned char>(character)) != 0 || kPunctuation.contains(character)) {
        token += character;
      } else if (!token.empty()) {
        tokens.insert(std::exchange(token, {}));
      }
    }
  }
  return tokens;
}

PathSet listRequiredFiles(const SnapshotSources& sources) {
  PathSet files = sources.tracedFiles;
  for (const PathSet* paths : {&sources.argumentPaths, &sources.includedPaths}) {
    for (const fs::path& path : *paths) {
      if (fs::is_regular_file(path)) files.insert(path);
    }
  }
  for (const fs::path& path : sources.includedPaths) {
    if (!fs::exists(path))
      throw std::runtime_error(fmt::format("--include: {} does not exist", path.string()));
    if (!fs::is_directory(path)) continue;
    for (fs::recursive_directory_iterator entry(path); entry != fs::end(entry); ++entry) {
      if (entry->path().native().ends_with(kSnapshotDirectorySuffix)) entry.disable_recursion_pending();
      if (entry->is_regular_file()) files.insert(entry->path());
    }
  }
  return files;
}

bool isArenaOutput(const fs::path& path) {
  constexpr std::array kKinds = {FileKind::kDatabase, FileKind::kPage, FileKind::kReplay,
                                 FileKind::kRefereeLog};
  return std::ranges::contains(kKinds, detectFileKind(path));
}

void throwIfTooLarge(const PathSet& files) {
  constexpr uintmax_t kMaxMegabytes = 4096;
  uintmax_t byteCount = 0;
  for (const fs::path& file : files) byteCount += fs::file_size(file);
  if (byteCount <= kMaxMegabytes * kBytesPerMegabyte) return;
  throw std::runtime_error(fmt::format("the bot's files take {} MB, expected at most {} MB",
                                       byteCount / kBytesPerMegabyte, kMaxMegabytes));
}

}  // namespace

PathSet selectSnapshotFiles(const SnapshotSources& sources) {
  constexpr uintmax_t kOptionalByteBudget = 32 * kBytesPerMegabyte;
  constexpr uintmax_t kMinChargedByteCount = 4096;  // a disk block, which also bounds the number of files
  PathSet files = listRequiredFiles(sources);
  const std::unordered_set<std::string> tokens = collectFileNameTokens(sources.tracedFiles);
  std::set<std::pair<uintmax_t, fs::path>> optionalFiles;
  for (const fs::path& path : scanDirectories(sources.directories)) {
    std::error_code error;
    const uintmax_t byteCount = fs::file_size(path, error);
    if (error || files.contains(path)) continue;
    // A name without an extension, such as "main", occurs in most programs by coincidence.
    if (!path.has_extension() || !tokens.contains(path.filename())) {
      optionalFiles.emplace(std::max(byteCount, kMinChargedByteCount), path);
    } else {
      files.insert(path);
    }
  }
  throwIfTooLarge(files);

  uintmax_t chargedByteCount = 0;
  std::vector<fs::path> omittedFiles;
  for (const auto& [byteCount, path] : optionalFiles) {
    if (!fs::exists(path) || isArenaOutput(path)) continue;
    chargedByteCount += byteCount;
    if (chargedByteCount <= kOptionalByteBudget) {
      files.insert(path);
    } else {
      omittedFiles.push_back(path);
    }
  }
  if (!omittedFiles.empty()) {
    logInfo(
        fmt::format("not copying {} files that the bot neither read nor names, such as {}; "
                    "use --include for any that it loads later",
                    omittedFiles.size(), omittedFiles.back().string()));
  }
  return files;
}

bool isWithinDirectory(const fs::path& path, const fs::path& directory) {
  return std::ranges::mismatch(directory, path).in1 == directory.end();
}

}  // namespace turf
