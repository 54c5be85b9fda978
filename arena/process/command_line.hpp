// Splitting and quoting of command lines by POSIX shell rules, without expansion and without running a shell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace turf {

// Throws std::invalid_argument on an unterminated quote, or on an unquoted operator such as | or >.
std::vector<std::string> splitCommandLine(std::string_view commandLine);
// Returns the text before the first argument that starts with an unquoted #. Throws like splitCommandLine.
std::string stripShellComment(std::string_view commandLine);
// Quotes `argument`, if necessary, so that a shell parses it as one literal argument.
std::string quoteShellArgument(std::string_view argument);
std::string joinShellArguments(const std::vector<std::string>& arguments);

}  // namespace turf
