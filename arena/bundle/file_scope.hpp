// Finds what a file declares at namespace scope, which merging makes visible to the files after it.
#pragma once

#include "arena/bundle/identifiers.hpp"

namespace turf {

struct FileScope {
  NameSet names;
  NameSet privateNames;  // those that another translation unit cannot link to
  NameSet constantNames;
  NameSet forwardDeclaredTypes;
  NameSet namespaceNames;
  // Whether it can change code that does not name it: a using-directive, an operator or a specialization.
  bool hasUnnamedEffect = false;
  bool hasPrivateState = false;  // a non-const variable or a function, with internal linkage
};

FileScope analyzeFileScope(const Tokens& tokens);

}  // namespace turf
