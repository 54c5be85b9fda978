// Finds and rewrites a parameter's default value in source code.
#pragma once

#include <string>
#include <string_view>

#include "arena/agents/registry.hpp"

namespace turf {

// Replaces the literal of the parameter's default with `value`, and returns the old value. docs/tuning.md
// specifies which assignment is the default. The extension of `path` selects the language. Throws
// std::runtime_error, and leaves `source` unmodified, if the default is missing, ambiguous or not a literal.
double replaceDefault(std::string& source, const ParameterInfo& parameter, double value,
                      std::string_view path = {});

}  // namespace turf
