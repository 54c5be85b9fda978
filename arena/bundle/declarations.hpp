// Parser for the namespace-scope and class-scope declarations of a translation unit.
#pragma once

#include <vector>

#include "arena/bundle/tokens.hpp"

namespace turf {

struct Declaration {
  enum class Kind { kFunction, kOperator, kPrototype, kType, kConstant };

  Kind kind;
  size_t begin;
  size_t end;
  size_t nameIndex;  // token index of the declared name
  bool inClass;
};

// Returns the declarations in source order. Omits variables and any declaration without an
// unambiguous Kind.
std::vector<Declaration> findDeclarations(const Tokens& code);

}  // namespace turf
