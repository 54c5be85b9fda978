// Parses GCC's assembly output, and compares the code of two programs regardless of their symbols' names.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/bundle/identifiers.hpp"

namespace turf {

struct Instruction {
  std::string text;                     // with each symbol replaced by '@', and each jump label by its index
  std::vector<std::string> references;  // the replaced symbols
  const SourceLocation* location;
};

struct Symbol {
  std::vector<Instruction> instructions;  // or data directives
  bool isCode = false;
  bool isWritable = false;
};

struct Assembly {
  // Instructions point into `locations`.
  explicit Assembly(std::string_view text);
  Assembly(const Assembly&) = delete;
  Assembly& operator=(const Assembly&) = delete;

  std::map<std::string, Symbol> symbols;
  std::map<std::string, std::string> aliases;
  NameSet globalNames;  // without the weak ones
  NameSet weakNames;
  NameSet referencedNames;
  std::set<SourceLocation> locations;
};

struct Difference {
  SourceLocation location;  // in the expected program; empty if unknown
  std::string description;
};

// Compares everything that main and the static initializers reach.
std::optional<Difference> comparePrograms(const Assembly& expected, const Assembly& actual);
// Compares what `units` define with its counterpart in `merged`. Several units' copies of a variable may
// become one only if its name is in `constantNames`.
std::optional<Difference> compareUnits(const std::vector<const Assembly*>& units, const Assembly& merged,
                                       const NameSet& constantNames);

}  // namespace turf
