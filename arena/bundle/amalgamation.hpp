// Merges a program's files into one translation unit, with its macros and conditionals left as they are.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "arena/bundle/compiler.hpp"
#include "arena/bundle/file_scope.hpp"
#include "arena/bundle/tokens.hpp"

namespace turf {

struct Program {
  std::vector<std::string> sourcePaths;  // the first one defines main
  CompilerOptions options = {};
  // Whether a .cpp file follows its header at once, which makes prototypes redundant, instead of following
  // main.
  bool definesEarly = false;
  bool addsImplementations = true;  // whether a header brings its .cpp file
};

struct SourceFile {
  Tokens tokens;
  FileScope scope;
  std::set<std::string> includedPaths = {};  // the project's files, directly or indirectly
};

struct Amalgamation {
  Tokens code;
  std::vector<std::string> unitPaths;  // the files that the program's own build compiles
  std::map<std::string, SourceFile> files;
};

// Followed by a number, it distinguishes file-local names that would collide.
constexpr std::string_view kPrivateNameSuffix = "_inFile";

bool isSourcePath(const std::string& path);

// Inlines the project's includes, and adds the .cpp file of the same name for each header. Renames colliding
// file-local names, and undefines each .cpp file's macros after it. Throws std::runtime_error.
Amalgamation amalgamateProgram(const Program& program);

}  // namespace turf
