#include "arena/bundle/tokens.hpp"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <cctype>
#include <iomanip>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "engine/referee/response.hpp"

namespace turf {
namespace {

constexpr unsigned char kFirstNonAscii = 0x80;

bool isDigit(char character) { return character >= '0' && character <= '9'; }

bool isIdentifierCharacter(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || character == '_' || byte >= kFirstNonAscii;
}

bool isExponentCharacter(char character) {
  return std::string_view("eEpP").find(character) != std::string_view::npos;
}

size_t getPunctuatorLength(std::string_view text) {
  if (matchesAny(text.substr(0, 3), {"<<=", ">>=", "...", "->*", "<=>"})) return 3;
  return matchesAny(text.substr(0, 2), {"::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
                                        "||", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", ".*", "##"})
             ? 2
             : 1;
}

class Lexer {
 public:
  Lexer(std::string_view source, const std::string& path) : source_(source), location_{path, 1} {}

  Tokens readTokens() {
    Tokens tokens;
    for (std::string trivia = readTrivia(); position_ < source_.size(); trivia += readTrivia()) {
      const bool isDirective = peekCharacter() == '#' && (tokens.empty() || trivia.contains('\n'));
      const SourceLocation location = updateLocation();
      Token token = isDirective ? readDirective() : readToken();
      if (isDirective && applyLineMarker(token.text)) continue;
      token.leadingTrivia = std::exchange(trivia, "");
      token.location = location;
      tokens.push_back(std::move(token));
    }
    return tokens;
  }

 private:
  char peekCharacter(size_t offset = 0) const {
    return position_ + offset < source_.size() ? source_[position_ + offset] : '\0';
  }
  bool matchesText(std::string_view text) const { return source_.substr(position_).starts_with(text); }
  std::string getTextFrom(size_t start) const {
    return std::string(source_.substr(start, position_ - start));
  }

  const SourceLocation& updateLocation() {
    location_.line += static_cast<int>(
        std::ranges::count(source_.substr(locatedPosition_, position_ - locatedPosition_), '\n'));
    locatedPosition_ = position_;
    return location_;
  }

  bool applyLineMarker(const std::string& directive) {
    SourceLocation location;
    if (!(std::istringstream(directive.substr(1)) >> location.line >> std::quoted(location.path)))
      return false;
    location_ = location;
    locatedPosition_ = position_ = std::min(position_ + 1, source_.size());
    return true;
  }

  void skipPast(std::string_view terminator, const std::string& construct) {
    const size_t found = source_.find(terminator, position_);
    if (found == std::string_view::npos)
      throw std::runtime_error(updateLocation().toString() + ": unterminated " + construct);
    position_ = found + terminator.size();
  }

  // Like GCC, accepts blanks between the backslash and the newline.
  bool skipLineContinuation() {
    if (peekCharacter() != '\\') return false;
    const size_t end = source_.find_first_not_of(" \t", position_ + 1);
    if (end == std::string_view::npos || source_[end] != '\n') return false;
    position_ = end + 1;
    return true;
  }

  void skipLineComment() {
    while (position_ < source_.size() && peekCharacter() != '\n') {
      if (!skipLineContinuation()) ++position_;
    }
  }

  std::string readTrivia(bool withinLine = false) {
    const size_t start = position_;
    while (!withinLine || peekCharacter() != '\n') {
      if (matchesText("//")) {
        skipLineComment();
      } else if (matchesText("/*")) {
        position_ += 2;
        skipPast("*/", "comment");
      } else if (std::isspace(static_cast<unsigned char>(peekCharacter())) != 0) {
        ++position_;
      } else if (!skipLineContinuation()) {
        break;
      }
    }
    return getTextFrom(start);
  }

  Token readDirective() {
    const size_t start = position_;
    std::string text;
    while (position_ < source_.size() && peekCharacter() != '\n') {
      text += readToken().text;
      while (skipLineContinuation()) {
      }
      if (!readTrivia(true).empty()) text += ' ';
    }
    if (text.ends_with(' ')) text.pop_back();
    return {TokenKind::kDirective, text, "", getTextFrom(start)};
  }

  Token readToken() {
    const size_t start = position_;
    const TokenKind kind = skipToken();
    std::string text = getTextFrom(start);
    if (kind == TokenKind::kIdentifier && text.contains('\n'))
      return {kind, boost::erase_all_copy(text, "\\\n"), "", text};
    return {kind, std::move(text)};
  }

  TokenKind skipToken() {
    if (isDigit(peekCharacter()) || (peekCharacter() == '.' && isDigit(peekCharacter(1)))) {
      while (isIdentifierCharacter(peekCharacter()) || peekCharacter() == '.' || peekCharacter() == '\'') {
        position_ +=
            isExponentCharacter(peekCharacter()) && (peekCharacter(1) == '+' || peekCharacter(1) == '-') ? 2
                                                                                                         : 1;
      }
      return TokenKind::kNumber;
    }
    const size_t start = position_;
    skipIdentifier();
    const std::string identifier = getTextFrom(start);
    if (peekCharacter() == '"' && matchesAny(identifier, {"R", "uR", "UR", "LR", "u8R"})) {
      const size_t delimiter = position_ + 1;
      skipPast("(", "raw string");
      skipPast(')' + std::string(source_.substr(delimiter, position_ - 1 - delimiter)) + '"', "raw string");
    } else if ((peekCharacter() == '"' || peekCharacter() == '\'') &&
               matchesAny(identifier, {"", "u", "U", "L", "u8"})) {
      skipQuotedLiteral();
    } else if (identifier.empty()) {
      position_ += getPunctuatorLength(source_.substr(position_));
      return TokenKind::kPunctuation;
    } else {
      return TokenKind::kIdentifier;
    }
    skipIdentifier();  // a suffix, as in "text"sv
    return TokenKind::kStringLiteral;
  }

  void skipIdentifier() {
    while (isIdentifierCharacter(peekCharacter())) {
      ++position_;
      if (matchesText("\\\n") && isIdentifierCharacter(peekCharacter(2))) position_ += 2;
    }
  }

  // An unterminated literal ends with its line, since #error and #if 0 may contain an apostrophe.
  void skipQuotedLiteral() {
    const char quote = source_[position_++];
    while (peekCharacter() != quote) {
      if (position_ + 1 >= source_.size() || peekCharacter() == '\n') return;
      position_ += peekCharacter() == '\\' ? 2 : 1;
    }
    ++position_;
  }

  std::string_view source_;
  size_t position_ = 0;
  SourceLocation location_;  // of locatedPosition_
  size_t locatedPosition_ = 0;
};

std::string stripComments(const std::string& trivia) {
  const size_t lineEnd = trivia.rfind('\n');
  if (lineEnd == std::string::npos) return trivia.empty() ? "" : " ";
  return trivia.substr(lineEnd, trivia.find_first_not_of(" \t", lineEnd + 1) - lineEnd);
}

std::string formatTrivia(const Token* previous, const Token& token, Layout layout) {
  std::string trivia;
  if (layout == Layout::kOriginal) {
    trivia = token.leadingTrivia;
  } else if (const size_t start = token.leadingTrivia.find("//! "); start != std::string::npos) {
    trivia = '\n' + token.leadingTrivia.substr(start, token.leadingTrivia.find('\n', start) - start) + '\n';
  } else if (previous != nullptr && (layout == Layout::kNoComments || token.isStringified)) {
    trivia = stripComments(token.leadingTrivia);
  }
  if (previous == nullptr || trivia.contains('\n')) return trivia;
  if (token.kind == TokenKind::kDirective || previous->kind == TokenKind::kDirective) return "\n";
  return trivia.empty() && !token.isStringified && needsSpace(*previous, token) ? " " : trivia;
}

const std::string& getSpelling(const Token& token, Layout layout) {
  return layout == Layout::kOriginal && !token.sourceText.empty() ? token.sourceText : token.text;
}

}  // namespace

Tokens tokenize(std::string_view source, const std::string& path) { return Lexer(source, path).readTokens(); }

Tokens tokenizeDirective(const Token& directive) {
  return tokenize(std::string_view(directive.text).substr(1));
}

bool needsSpace(const Token& left, const Token& right) {
  const bool isLeftPunctuation = left.kind == TokenKind::kPunctuation;
  const char next = right.text.front();
  if (right.kind != TokenKind::kPunctuation)
    return !isLeftPunctuation || (left.text == "." && right.kind == TokenKind::kNumber);
  if (left.kind == TokenKind::kNumber) {
    return next == '.' || (isExponentCharacter(left.text.back()) && (next == '+' || next == '-'));
  }
  if (!isLeftPunctuation) return false;
  const std::string concatenated = left.text + right.text;
  // Adjacent punctuators can form a longer operator, a comment delimiter or a digraph.
  return getPunctuatorLength(concatenated) != left.text.size() ||
         matchesAny(left.text + next, {"//", "/*", "..", "<%", "%>", "%:", ":>"});
}

std::string formatTokens(const Tokens& tokens, Layout layout) {
  // A newline has the same size as a space, and editors handle very long lines poorly.
  constexpr size_t kMaxLineBytes = 160;
  std::string text;
  size_t lineStart = 0;
  const Token* previous = nullptr;
  for (const Token& token : tokens) {
    std::string trivia = formatTrivia(previous, token, layout);
    if (trivia == " " && layout == Layout::kNone && text.size() - lineStart > kMaxLineBytes) trivia = "\n";
    if (trivia == "\n") lineStart = text.size();
    text += trivia + getSpelling(token, layout);
    previous = &token;
  }
  return text + '\n';
}

std::string formatTokensWithLocations(const Tokens& tokens, Layout layout) {
  std::ostringstream text;
  SourceLocation location;
  const Token* previous = nullptr;
  for (const Token& token : tokens) {
    const std::string trivia = formatTrivia(previous, token, layout);
    location.line += static_cast<int>(std::ranges::count(trivia, '\n'));
    if (token.location.line > 0 && token.location != location && !token.isStringified) {
      location = token.location;
      const size_t lineStart = trivia.rfind('\n') + 1;
      text << (lineStart == 0 ? "\n" : trivia.substr(0, lineStart)) << "#line " << location.line << ' '
           << std::quoted(location.path) << '\n'
           << trivia.substr(lineStart);
    } else {
      text << trivia;
    }
    text << getSpelling(token, layout);
    location.line += static_cast<int>(std::ranges::count(getSpelling(token, layout), '\n'));
    previous = &token;
  }
  return text.str() + '\n';
}

size_t getUtf16Length(std::string_view text) {
  size_t codeUnitCount = 0;
  for (const char byte : text) codeUnitCount += countUtf16Units(byte);
  return codeUnitCount;
}

std::string_view getTextAt(const Tokens& tokens, size_t index) {
  return index < tokens.size() ? std::string_view(tokens[index].text) : std::string_view();
}

size_t skipGroup(const Tokens& tokens, size_t index) {
  int depth = 0;
  do {
    if (index >= tokens.size())
      throw std::runtime_error("unexpected end of source: expected a closing bracket or ';'");
    const char first = tokens[index].text[0];
    if (first == '(' || first == '[' || first == '{') ++depth;
    if (first == ')' || first == ']' || first == '}') --depth;
    ++index;
  } while (depth > 0);
  return index;
}

size_t skipToSemicolon(const Tokens& tokens, size_t index) {
  while (getTextAt(tokens, index) != ";") index = skipGroup(tokens, index);
  return index + 1;
}

void markDeleted(Tokens& tokens, size_t begin, size_t end) {
  for (size_t index = begin; index < end; ++index) tokens[index].text.clear();
}

bool eraseDeleted(Tokens& tokens) {
  return std::erase_if(tokens, [](const Token& token) { return token.text.empty(); }) > 0;
}

}  // namespace turf
