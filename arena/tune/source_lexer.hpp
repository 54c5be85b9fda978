// Splits a bot's source into tokens, so that comments and strings cannot be mistaken for code.
#pragma once

#include <string_view>
#include <vector>

namespace turf {

struct SourceSyntax {
  bool hasSlashComments = false;  // `//` and `/* */`
  bool hasHashComments = false;
  bool hasDashComments = false;
  bool hasNestedComments = false;
  bool hasCharacterLiterals = false;  // a single quote does not start a string
  bool hasMultilineStrings = false;   // an ordinary string may contain a line break
  bool hasRawBackticks = false;       // a backslash does not escape a backtick
  bool hasIndentedBlocks = false;
};

// Selects by the extension of `path`. For an unknown one, every comment syntax applies.
SourceSyntax selectSourceSyntax(std::string_view path);

struct SourceToken {
  enum class Kind { kIdentifier, kNumber, kString, kOperator, kNewline };
  Kind kind;
  std::string_view text;  // a view into the source; a kNewline includes the next line's indentation
};

// Omits comments and `#if 0` blocks. The first and the last token are a kNewline.
std::vector<SourceToken> tokenizeSource(std::string_view source, const SourceSyntax& syntax);

}  // namespace turf
