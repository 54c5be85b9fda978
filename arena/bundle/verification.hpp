// Checks with the compiler that merging and minification preserve a program's meaning.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "arena/bundle/amalgamation.hpp"
#include "arena/bundle/assembly.hpp"

namespace turf {

struct CompiledUnit {
  explicit CompiledUnit(std::string text);

  std::string preprocessedText;
  std::string assemblyText;
  Assembly assembly;
};

// Compiles `code` where it cannot reach the project's files.
std::unique_ptr<CompiledUnit> compileCode(Tokens code, Layout layout, const CompilerOptions& options = {});

// All of these throw SourceError, with the file and line.
class Verifier {
 public:
  // Adds to `program` the nearby .cpp files that define what it would otherwise fail to link.
  Amalgamation amalgamateWithDefinitions(Program& program);

  // Compares `merged` with the separate compilation of `unitPaths`.
  void verifyMerge(const Program& program, const Amalgamation& amalgamation, const CompiledUnit& merged,
                   const std::vector<std::string>& unitPaths);

 private:
  // Compiles in parallel. A unit that does not compile is null if `isOptional`.
  std::vector<const CompiledUnit*> compileUnits(const std::vector<std::string>& paths,
                                                const CompilerOptions& options, bool isOptional = false);

  std::map<std::string, std::unique_ptr<CompiledUnit>> unitsByPath_;
};

void verifyMinification(const CompiledUnit& original, const CompiledUnit& minified);

// Returns the units that use a name or a macro of a file that they do not include, or that such a file can
// affect otherwise. Merging cannot change the others.
std::vector<std::string> findAffectedUnits(const Amalgamation& amalgamation);

}  // namespace turf
