// Runs g++ for the bundler: $SERVER_CXX if it is set, or else the g++ on the PATH.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "arena/bundle/identifiers.hpp"

namespace turf {

// The message starts with the file and line.
struct SourceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct CompilerOptions {
  std::string directory = {};  // the base of relative paths; empty for the working directory
  std::vector<std::string> includeDirectories = {};
  std::vector<std::string> definedMacros = {};
};

std::vector<std::string> getMacroFlags(const CompilerOptions& options);

// All of these throw SourceError with the compiler's first errors, and std::runtime_error without a compiler.
std::string preprocessFile(const std::string& path, const CompilerOptions& options);
// Preprocesses `text` where it cannot reach the project's files.
std::string preprocessText(const std::string& text, const std::vector<std::string>& flags = {});
// Returns assembly in which a function's instructions do not depend on the rest of its translation unit.
std::string compileToAssembly(const std::string& preprocessedText);
// Returns the linker's errors, if there are any.
std::optional<std::string> findLinkErrors(const std::vector<std::string>& assemblies);

SystemNames findSystemNames(const Tokens& code);

}  // namespace turf
