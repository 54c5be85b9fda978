#include "arena/tune/source_lexer.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cctype>
#include <string>

#include "maps/text_file.hpp"

namespace turf {
namespace {

constexpr std::string_view kLineBreaks = "\r\n";

bool isDigit(char character) { return std::isdigit(static_cast<unsigned char>(character)) != 0; }

bool isIdentifierCharacter(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || isascii(byte) == 0;
}

class SourceLexer {
 public:
  SourceLexer(std::string_view source, const SourceSyntax& syntax)
      : remaining_(stripByteOrderMark(source)), syntax_(syntax) {}

  std::vector<SourceToken> tokenize() {
    using enum SourceToken::Kind;
    addToken(kNewline, 0);
    while (!remaining_.empty()) {
      if (remaining_.front() == ' ' || remaining_.front() == '\t') {
        remaining_.remove_prefix(1);
      } else if (kLineBreaks.contains(remaining_.front())) {
        addToken(kNewline, remaining_.find_first_not_of(" \t", 1));
      } else if (const size_t commentLength = measureComment(); commentLength > 0) {
        remaining_.remove_prefix(std::min(commentLength, remaining_.size()));
      } else if (const size_t stringLength = measureString(); stringLength > 0) {
        addToken(kString, stringLength);
      } else if (const size_t numberLength = measureNumber(); numberLength > 0) {
        addToken(kNumber, numberLength);
      } else if (isIdentifierCharacter(remaining_.front())) {
        addToken(kIdentifier,
                 std::ranges::find_if_not(remaining_, isIdentifierCharacter) - remaining_.begin());
      } else {
        addToken(kOperator, measureOperator());
      }
    }
    addToken(kNewline, 0);
    return std::move(tokens_);
  }

 private:
  // A length may exceed the remaining text, as npos does for an unterminated comment or string.
  void addToken(SourceToken::Kind kind, size_t length) {
    tokens_.push_back({kind, remaining_.substr(0, length)});
    remaining_.remove_prefix(tokens_.back().text.size());
  }

  char getCharacter(size_t index) const { return index < remaining_.size() ? remaining_[index] : '\0'; }

  size_t measureThrough(std::string_view terminator, size_t start) const {
    return std::min(remaining_.find(terminator, start), remaining_.size()) + terminator.size();
  }

  size_t measureNestedBlock(std::string_view opener, std::string_view closer) const {
    int depth = 0;
    for (size_t index = 0; index < remaining_.size(); ++index) {
      if (remaining_.substr(index).starts_with(opener)) {
        ++depth;
        ++index;
      } else if (remaining_.substr(index).starts_with(closer) && --depth == 0) {
        return index + closer.size();
      }
    }
    return remaining_.size();
  }

  // An `#if 0` block ends at its own #else, #elif or #endif.
  size_t measureDisabledBlock() const {
    int depth = 0;
    for (size_t index = 0; index != std::string_view::npos; index = remaining_.find('#', index + 1)) {
      const std::string_view directive = remaining_.substr(index);
      if (directive.starts_with("#if")) ++depth;
      if (depth == 1 && (directive.starts_with("#el") || directive.starts_with("#endif"))) return index;
      if (directive.starts_with("#endif")) --depth;
    }
    return remaining_.size();
  }

  size_t measureComment() const {
    if (syntax_.hasSlashComments) {
      if (remaining_.starts_with("#if 0")) return measureDisabledBlock();
      if (remaining_.starts_with("#define")) return 0;
      if (remaining_.starts_with("/*"))
        return syntax_.hasNestedComments ? measureNestedBlock("/*", "*/") : measureThrough("*/", 2);
    }
    if (syntax_.hasDashComments && remaining_.starts_with("--[[")) return measureThrough("]]", 0);
    const bool isLineComment = (syntax_.hasSlashComments && remaining_.starts_with("//")) ||
                               (syntax_.hasHashComments && remaining_.starts_with('#')) ||
                               (syntax_.hasDashComments && remaining_.starts_with("--"));
    return isLineComment ? remaining_.find_first_of(kLineBreaks) : 0;
  }

  size_t measureEscapedString(std::string_view quote, bool isMultiline) const {
    for (size_t index = quote.size(); index < remaining_.size(); ++index) {
      if (remaining_.substr(index).starts_with(quote)) return index + quote.size();
      if (!isMultiline && kLineBreaks.contains(remaining_[index])) return index;
      if (remaining_[index] == '\\') index += remaining_.substr(index + 1).starts_with("\r\n") ? 2 : 1;
    }
    return remaining_.size();
  }

  // C++'s R"x(...)x", Rust's r#"..."# and C#'s @"...".
  size_t measureRawString() const {
    constexpr size_t kMaxPrefixLength = 20;
    const std::string_view prefix = remaining_.substr(0, kMaxPrefixLength);
    if (const size_t end = prefix.find('('); prefix.starts_with("R\"") && end != std::string_view::npos)
      return measureThrough(')' + std::string(prefix.substr(2, end - 2)) + '"', end);
    if (prefix.starts_with("@\"")) return measureThrough("\"", 2);
    if (const size_t end = prefix.find_first_not_of('#', 1);
        prefix.starts_with('r') && getCharacter(end) == '"')
      return measureThrough('"' + std::string(end - 1, '#'), end + 1);
    return 0;
  }

  size_t measureString() const {
    if (syntax_.hasCharacterLiterals) {
      if (const size_t length = measureRawString(); length > 0) return length;
      // Otherwise it is a Rust lifetime.
      if (getCharacter(0) == '\'' && getCharacter(1) != '\\' && getCharacter(2) != '\'') return 0;
    }
    for (const std::string_view quote : {R"(""")", "'''"}) {
      if (remaining_.starts_with(quote)) return measureEscapedString(quote, true);
    }
    if (remaining_.front() == '`')
      return syntax_.hasRawBackticks ? measureThrough("`", 1) : measureEscapedString("`", true);
    if (remaining_.front() != '"' && remaining_.front() != '\'') return 0;
    return measureEscapedString(remaining_.substr(0, 1), syntax_.hasMultilineStrings);
  }

  // Includes a type suffix and digit separators.
  size_t measureNumber() const {
    if (!isDigit(getCharacter(getCharacter(0) == '.' ? 1 : 0))) return 0;
    size_t length = 1;
    for (;; ++length) {
      const char character = getCharacter(length);
      const bool isExponentSign =
          (character == '-' || character == '+') && std::string_view("eE").contains(remaining_[length - 1]);
      const bool isSeparator = character == '\'' && isDigit(getCharacter(length + 1));
      if (!isIdentifierCharacter(character) && character != '.' && !isExponentSign && !isSeparator) break;
    }
    return length;
  }

  size_t measureOperator() const {
    for (const std::string_view text : {"==", "=>", ":=", "::", "->", "<=", ">=", "!="}) {
      if (remaining_.starts_with(text)) return text.size();
    }
    return 1;
  }

  std::string_view remaining_;
  SourceSyntax syntax_;
  std::vector<SourceToken> tokens_;
};

}  // namespace

SourceSyntax selectSourceSyntax(std::string_view path) {
  const auto hasExtension = [path](std::initializer_list<std::string_view> extensions) {
    return std::ranges::any_of(
        extensions, [path](std::string_view extension) { return boost::iends_with(path, extension); });
  };
  if (hasExtension({".py"})) return {.hasHashComments = true, .hasIndentedBlocks = true};
  if (hasExtension({".js", ".mjs", ".cjs", ".ts"})) return {.hasSlashComments = true};
  if (hasExtension({".go"}))
    return {.hasSlashComments = true, .hasCharacterLiterals = true, .hasRawBackticks = true};
  if (hasExtension({".rs", ".kt", ".scala", ".swift"})) {
    return {.hasSlashComments = true,
            .hasNestedComments = true,
            .hasCharacterLiterals = true,
            .hasMultilineStrings = true};
  }
  if (hasExtension({".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".inc", ".cs", ".java"}))
    return {.hasSlashComments = true, .hasCharacterLiterals = true};
  return {.hasSlashComments = true,
          .hasHashComments = true,
          .hasDashComments = true,
          .hasMultilineStrings = true,
          .hasIndentedBlocks = true};
}

std::vector<SourceToken> tokenizeSource(std::string_view source, const SourceSyntax& syntax) {
  return SourceLexer(source, syntax).tokenize();
}

}  // namespace turf
