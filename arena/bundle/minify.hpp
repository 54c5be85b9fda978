// The minification passes, in the order in which they run. They work on tokens, so verification.hpp checks
// their result with the compiler.
#pragma once

#include "arena/bundle/identifiers.hpp"
#include "arena/bundle/tokens.hpp"

namespace turf {

// Removes tokens that do not affect code generation: static_assert, access specifiers, redundant braces.
void simplifySyntax(Tokens& code);
// Removes unreferenced functions, types and constants, and redundant prototypes.
void eliminateDeadCode(Tokens& code, const ProjectIdentifiers& projectIdentifiers);
// Declares an alias for each standard type that namespace turf names often, for minifyIdentifiers to shorten.
void aliasFrequentTypes(Tokens& code);
// Replaces the project's identifiers by short ASCII ones, the shortest for the most frequent.
// With `reusesLocalNames`, each function's locals are named independently.
void minifyIdentifiers(Tokens& code, const ProjectIdentifiers& projectIdentifiers, bool reusesLocalNames);

}  // namespace turf
