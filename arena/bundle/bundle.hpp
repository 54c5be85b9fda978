// The single source file to submit, minified only as far as the size limit requires.
#pragma once

#include <string>
#include <vector>

#include "arena/bundle/sources.hpp"

namespace turf {

constexpr int kServerSizeLimit = 100000;  // UTF-16 units

// Each stage adds to the one before.
enum class Stage { kReadable, kUncommented, kCompact, kPruned, kRenamed };
// In the order of Stage.
const std::vector<std::string>& getStageNames();

struct Bundle {
  std::string text;
  Stage stage;
  int size;                                 // in UTF-16 units
  std::vector<std::string> unitPaths = {};  // the .cpp files that bundleProgram merged
};

// Each function returns the first stage from `minStage` on that is within `sizeLimit`, or the last if none
// is. Each needs g++, and throws std::runtime_error with the file and line of an error.

// Bundles turf's bot, with its macros expanded. It only runs the preprocessor, so use it only for the size.
Bundle makeBundle(const Sources& sources, int sizeLimit = kServerSizeLimit,
                  Stage minStage = Stage::kReadable);
// Like makeBundle, but checks with the compiler that a bundle within `sizeLimit` means what `sources` do.
Bundle makeVerifiedBundle(const Sources& sources, int sizeLimit = kServerSizeLimit,
                          Stage minStage = Stage::kReadable);
// Bundles and verifies any C++ program, with its macros and conditionals left as they are. The first of
// `sourcePaths` defines main.
Bundle bundleProgram(const std::vector<std::string>& sourcePaths,
                     const std::vector<std::string>& includeDirectories, int sizeLimit = kServerSizeLimit,
                     Stage minStage = Stage::kReadable);

}  // namespace turf
