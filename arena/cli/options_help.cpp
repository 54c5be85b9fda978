// Formats a command's --help.
#include <fmt/format.h>

#include <algorithm>

#include "arena/cli/options.hpp"
#include "arena/text/strings.hpp"

namespace turf {
namespace {

constexpr size_t kHelpWidth = 100;

// Word-wraps `paragraph` to kHelpWidth, starting at column `indent`, and appends a newline.
std::string wrapText(const std::string& paragraph, size_t indent) {
  std::string text;
  size_t column = indent;
  for (const std::string_view word : splitString(paragraph, ' ')) {
    if (column > indent) {
      const bool fitsOnLine = column + 1 + word.size() <= kHelpWidth;
      text += fitsOnLine ? " " : "\n" + std::string(indent, ' ');
      column = fitsOnLine ? column + 1 : indent;
    }
    text += word;
    column += word.size();
  }
  return text + '\n';
}

std::string formatSynopsis(const Option& option) {
  if (option.name.empty()) return option.placeholder + (option.isRepeatable ? "..." : "");
  const std::string shortPrefix = option.shortName != 0 ? fmt::format("-{}, ", option.shortName) : "";
  return shortPrefix + "--" + option.name + (option.placeholder.empty() ? "" : " " + option.placeholder);
}

std::string formatDescription(const Option& option) {
  std::string text = option.help;
  if (!option.choices.empty()) text += " [" + fmt::to_string(fmt::join(option.choices, ", ")) + "]";
  if (!option.defaultText.empty() && !option.isRequired) text += " (default " + option.defaultText + ")";
  return text;
}

}  // namespace

std::string Options::formatHelp(const std::string& command) const {
  std::string text = "Usage: turf " + command;
  size_t synopsisWidth = 0;
  for (const Option& option : options_) {
    synopsisWidth = std::max(synopsisWidth, formatSynopsis(option).size());
    if (!option.name.empty() && !option.isRequired) continue;
    const std::string synopsis =
        option.name.empty() ? formatSynopsis(option) : "--" + option.name + " " + option.placeholder;
    text += option.isRequired ? " " + synopsis : " [" + synopsis + "]";
  }
  text += " [options]\n\n" + wrapText(summary_ + ".", 0);
  if (!details_.empty()) {
    text += '\n';
    for (const std::string_view paragraph : splitString(details_, '\n'))
      text += wrapText(std::string(paragraph), 0);
  }
  if (!options_.empty()) text += '\n';
  for (const Option& option : options_) {
    const std::string linePrefix = fmt::format("  {:{}}  ", formatSynopsis(option), synopsisWidth);
    text += linePrefix + wrapText(formatDescription(option), linePrefix.size());
  }
  if (!examples_.empty()) text += "\nExamples:\n";
  for (const auto& [commandLine, description] : examples_) {
    text += "  " + commandLine + '\n';
    if (!description.empty()) text += "      " + description + '\n';
  }
  return text;
}

}  // namespace turf
