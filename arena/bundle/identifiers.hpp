// Distinguishes a program's own identifiers from keywords and from those of the system headers.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "arena/bundle/tokens.hpp"

namespace turf {

using NameSet = std::set<std::string, std::less<>>;

bool isKeyword(std::string_view identifier);
// Returns whether the token at `index` follows ".", "->" or "::".
bool isQualified(const Tokens& code, size_t index);

// What the preprocessor finds in the system headers that a program includes.
struct SystemNames {
  NameSet identifiers;  // includes the macros
  NameSet macros;
};

class ProjectIdentifiers {
 public:
  ProjectIdentifiers(const Tokens& code, SystemNames systemNames);

  // Returns whether the token at `index` refers to a declaration in `code`. Conservative: false if ambiguous.
  bool isProjectIdentifier(const Tokens& code, size_t index) const;
  // Returns whether `name` must keep its spelling even as a local variable.
  bool isFixed(std::string_view name) const;
  bool isSystemName(std::string_view name) const { return systemNames_.identifiers.contains(name); }

 private:
  SystemNames systemNames_;
  NameSet fixedNames_;
};

// Sets Token::isStringified in the arguments of assert and of the macros that apply # or ##, even indirectly.
void markStringifiedTokens(Tokens& code);

}  // namespace turf
