#include "arena/text/text_table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace turf {
namespace {

size_t computeDisplayWidth(const std::string& text) {
  // fmt pads to a display width, so the display width of `text` is paddedWidth minus the padding added.
  const size_t paddedWidth = 2 * text.size();
  return paddedWidth - (fmt::formatted_size("{:{}}", text, paddedWidth) - text.size());
}

}  // namespace

TextTable::TextTable(std::vector<std::string> header, std::string alignments)
    : rows_{std::move(header)}, alignments_(std::move(alignments)) {}

std::string TextTable::toPlainText() const {
  std::vector<size_t> widths(rows_.front().size());
  for (const std::vector<std::string>& row : rows_) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], computeDisplayWidth(row[column]));
  }
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - computeDisplayWidth(row[column]), ' ');
      line += "  " + (isLeftAligned(column) ? row[column] + padding : padding + row[column]);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string TextTable::toMarkdown() const {
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    for (const std::string& cell : row) text += "| " + escapeMarkdown(cell) + " ";
    text += "|\n";
    if (&row != &rows_.front()) continue;
    for (size_t column = 0; column < row.size(); ++column) text += isLeftAligned(column) ? "|---" : "|--:";
    text += "|\n";
  }
  return text;
}

std::string escapeMarkdown(const std::string& text) {
  constexpr std::string_view kSpecialCharacters = "\\`*_[]<>|~&$!";
  constexpr std::string_view kAutolinkCharacters =
      "@#";  // GitHub autolinks these even when backslash-escaped
  std::string escaped;
  for (const char character : text) {
    if (kSpecialCharacters.find(character) != std::string_view::npos) escaped += '\\';
    escaped += character == '\n' ? ' ' : character;
    if (kAutolinkCharacters.find(character) != std::string_view::npos) escaped += "&#8203;";
  }
  return escaped;
}

}  // namespace turf
