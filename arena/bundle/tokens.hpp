// C++ lexer, token formatter and token sequence utilities.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "arena/text/strings.hpp"

namespace turf {

enum class TokenKind { kIdentifier, kNumber, kStringLiteral, kPunctuation, kDirective };

struct SourceLocation {
  std::string path;
  int line = 0;

  auto operator<=>(const SourceLocation&) const = default;
  std::string toString() const { return path + ':' + std::to_string(line); }
};

struct Token {
  TokenKind kind;
  std::string text;                // for a directive, the entire line without comments
  std::string leadingTrivia = {};  // the whitespace and comments that precede the token
  std::string sourceText = {};     // as written, if `text` omits comments or line continuations
  SourceLocation location = {};
  bool isStringified = false;  // in a macro argument whose spelling and spacing can become a string
};

using Tokens = std::vector<Token>;

// `source` has LF line endings. The preprocessor's line markers set the locations and yield no tokens. Throws
// std::runtime_error on an unterminated comment or raw string.
Tokens tokenize(std::string_view source, const std::string& path = "");
// Returns the tokens after the '#'.
Tokens tokenizeDirective(const Token& directive);

// Returns whether left and right would be tokenized differently without whitespace between them.
bool needsSpace(const Token& left, const Token& right);

enum class Layout { kOriginal, kNoComments, kNone };
// Every layout keeps a comment line that starts with "//!".
std::string formatTokens(const Tokens& tokens, Layout layout);
// Adds #line directives, so that diagnostics, __FILE__ and __LINE__ refer to the tokens' locations.
std::string formatTokensWithLocations(const Tokens& tokens, Layout layout);

// Returns the length in UTF-16 code units, which the contest server's size limit uses.
size_t getUtf16Length(std::string_view text);

// Returns "" if `index` is out of range, so lookahead and lookbehind need no bounds checks.
std::string_view getTextAt(const Tokens& tokens, size_t index);
// Returns the index after the bracket that closes the one at `index`; for any other token, the next index.
size_t skipGroup(const Tokens& tokens, size_t index);
// Returns the index after the ';' that terminates the statement at `index`.
size_t skipToSemicolon(const Tokens& tokens, size_t index);

// Marks the tokens in [begin, end) as deleted. Indices stay valid until the pass calls eraseDeleted.
void markDeleted(Tokens& tokens, size_t begin, size_t end);
// Erases the marked tokens, and returns whether there were any.
bool eraseDeleted(Tokens& tokens);

}  // namespace turf
