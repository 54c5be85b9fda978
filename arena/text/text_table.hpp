// A table of strings, rendered as column-aligned text or as Markdown.
#pragma once

#include <string>
#include <vector>

namespace turf {

class TextTable {
 public:
  // `alignments` has one character per column, 'l' or 'r'. Columns past its end are right-aligned.
  TextTable(std::vector<std::string> header, std::string alignments);

  void addRow(std::vector<std::string> row) { rows_.push_back(std::move(row)); }
  std::string toPlainText() const;
  std::string toMarkdown() const;

 private:
  bool isLeftAligned(size_t column) const {
    return column < alignments_.size() && alignments_[column] == 'l';
  }

  std::vector<std::vector<std::string>> rows_;
  std::string alignments_;
};

// Escapes Markdown syntax and GitHub autolinks (@user, #issue), and replaces newlines with spaces.
std::string escapeMarkdown(const std::string& text);

}  // namespace turf
