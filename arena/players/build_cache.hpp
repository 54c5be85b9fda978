// Builds exported git versions, and reuses a build only if repeating it would give the same result.
#pragma once

#include <string>
#include <vector>

#include "arena/players/git_export.hpp"

namespace turf {

struct CachedBuild {
  std::string directory;
  std::vector<std::string> readFiles;  // absolute paths of what the build read or executed
  std::string failure;                 // a user-facing message; empty if the build succeeded
  bool hasCompileError = false;        // the failure names a line of a source file
};

// The cache key covers the files, `buildCommand` and the environment. The build is traced, and is repeated
// once a file outside the export that it used, such as the compiler or a header, has changed.
CachedBuild buildExport(const GitExport& source, const std::string& buildCommand);

}  // namespace turf
