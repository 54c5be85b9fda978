#include "arena/process/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cctype>
#include <stdexcept>

#include "arena/text/strings.hpp"

namespace turf {
namespace {

// wordexp expands variables and globs, and Boost's split_unix treats a backslash in single quotes as an
// escape, so neither does this job.
// Appends to `arguments`, and returns the offset of the trailing comment, or commandLine.size() if none.
size_t parseShellArguments(std::string_view commandLine, std::vector<std::string>& arguments) {
  bool inArgument = false;
  char quote = 0;
  for (size_t index = 0; index < commandLine.size(); ++index) {
    const char character = commandLine[index];
    if (quote == 0 && std::string_view(" \t\r\n").contains(character)) {
      inArgument = false;
      continue;
    }
    if (quote == 0 && std::string_view("|&;<>").contains(character)) {
      throw std::invalid_argument(
          fmt::format("command '{}' has an unquoted shell operator '{}': quote it, or use sh -c '...'",
                      truncateForDisplay(commandLine), character));
    }
    if (!inArgument && character == '#') return index;
    if (!inArgument) arguments.emplace_back();
    inArgument = true;
    const bool isEscape =
        character == '\\' && index + 1 < commandLine.size() &&
        (quote == 0 || (quote == '"' && std::string_view("\"\\$`").contains(commandLine[index + 1])));
    if (isEscape) {
      arguments.back() += commandLine[++index];
    } else if (quote == 0 && std::string_view("'\"").contains(character)) {
      quote = character;
    } else if (quote != 0 && character == quote) {
      quote = 0;
    } else {
      arguments.back() += character;
    }
  }
  if (quote != 0)
    throw std::invalid_argument(
        fmt::format("unterminated quote in command: {}", truncateForDisplay(commandLine)));
  return commandLine.size();
}

}  // namespace

std::vector<std::string> splitCommandLine(std::string_view commandLine) {
  std::vector<std::string> arguments;
  parseShellArguments(commandLine, arguments);
  return arguments;
}

std::string stripShellComment(std::string_view commandLine) {
  std::vector<std::string> arguments;
  return boost::trim_copy(std::string(commandLine.substr(0, parseShellArguments(commandLine, arguments))));
}

std::string quoteShellArgument(std::string_view argument) {
  const auto isShellSafe = [](char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 ||
           std::string_view("@%+=:,./-_").contains(character);
  };
  if (!argument.empty() && std::ranges::all_of(argument, isShellSafe)) return std::string(argument);
  return "'" + boost::replace_all_copy(std::string(argument), "'", R"('\'')") + "'";
}

std::string joinShellArguments(const std::vector<std::string>& arguments) {
  std::vector<std::string> quoted(arguments.size());
  std::ranges::transform(arguments, quoted.begin(), quoteShellArgument);
  return fmt::to_string(fmt::join(quoted, " "));
}

}  // namespace turf
