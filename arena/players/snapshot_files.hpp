// Selects the files that a snapshot of a process bot copies. See docs/league.md.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace turf {

using PathSet = std::set<std::filesystem::path>;

// The suffix of the directory that holds the snapshots of a results file.
constexpr std::string_view kSnapshotDirectorySuffix = ".bots";

// All paths are absolute and normalized.
struct SnapshotSources {
  PathSet tracedFiles;    // the bot's own files that it read in the probe turn
  PathSet argumentPaths;  // its own files and directories that its command line names
  PathSet directories;    // searched for files that it may load later
  PathSet includedPaths;  // files and directories that the user listed
};

// Throws std::runtime_error if the required files exceed the size limit.
PathSet selectSnapshotFiles(const SnapshotSources& sources);

// Also true if the paths are equal.
bool isWithinDirectory(const std::filesystem::path& path, const std::filesystem::path& directory);

}  // namespace turf
