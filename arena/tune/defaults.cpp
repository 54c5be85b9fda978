#include "arena/tune/defaults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <ranges>

#include "arena/text/strings.hpp"
#include "arena/tune/source_lexer.hpp"
#include "arena/tune/tunable_bot.hpp"

namespace turf {
namespace {

struct Literal {
  std::string_view text;  // a view into the source, with its sign and without its type suffix
  double value;
};

struct Assignment {
  int lineNumber;
  size_t nestingLevel;
  int blockIndex;                  // which outermost block contains it
  std::optional<Literal> literal;  // set only if it unconditionally assigns a literal to this name alone
  std::string_view typeName;
};

// Lists the assignments to one variable, in one pass over the tokens.
class AssignmentFinder {
 public:
  AssignmentFinder(std::string_view source, const SourceSyntax& syntax)
      : source_(source),
        tokens_(tokenizeSource(source, syntax)),
        hasIndentedBlocks_(syntax.hasIndentedBlocks) {}

  std::vector<Assignment> findAssignments(const std::string& name) {
    const std::string quotedName = '"' + name + '"';
    for (index_ = 1; index_ + 1 < tokens_.size(); ++index_) {
      updateContext(tokens_[index_ - 1]);
      if (getText(0) == name) matchAssignment();
      if (getText(0) == quotedName && firstWord_ == "TURF_PARAMETER" &&
          getText(kMacroNameOffset) == firstWord_)
        addAssignment(parseLiteral(2), {});
    }
    return std::move(assignments_);
  }

 private:
  using Kind = SourceToken::Kind;
  // From "NAME" to the start of `TURF_PARAMETER(type, identifier, "NAME"`.
  static constexpr int kMacroNameOffset = -6;

  const SourceToken& getToken(int offset) const {
    return tokens_[std::clamp<ptrdiff_t>(static_cast<ptrdiff_t>(index_) + offset, 0,
                                         std::ssize(tokens_) - 1)];
  }
  std::string_view getText(int offset) const { return getToken(offset).text; }

  // Accounts for the token before the current one.
  void updateContext(const SourceToken& token) {
    if (matchesAny(token.text, {"(", "[", "{"})) {
      // Go's `const (...)` groups declarations, and Python's `def f(...)` declares defaults.
      const bool canDeclare =
          token.text == "{" || firstWord_ == "def" || matchesAny(getText(-2), {"const", "var"});
      brackets_.push_back({token.text.front(), canDeclare});
    } else if (matchesAny(token.text, {")", "]", "}"}) && !brackets_.empty()) {
      brackets_.pop_back();
    }
    const bool isInParentheses = !brackets_.empty() && brackets_.back().opener != '{';
    if (token.text == "=") hasEarlierAssignment_ = true;
    if (isInParentheses || (token.kind != Kind::kNewline && !matchesAny(token.text, {";", "{", "}"}))) return;
    if (token.kind == Kind::kNewline && hasIndentedBlocks_)
      indentation_ = std::max<size_t>(token.text.size(), 1) - 1;
    firstWord_ = getText(0);
    hasEarlierAssignment_ = false;
    if (brackets_.empty() && indentation_ == 0 && getToken(0).kind != Kind::kNewline) ++blockIndex_;
  }

  bool isConditional() const {
    return matchesAny(firstWord_, {"if", "elif", "else", "for", "while", "case", "default", "except"});
  }

  void matchAssignment() {
    if (getText(-1) == "define" && getText(-2) == "#") {
      const bool isParenthesized = getText(1) == "(";
      addAssignment(parseLiteral(isParenthesized ? 2 : 1, isParenthesized), {});
      return;
    }
    const bool isMember = matchesAny(getText(-1), {".", "->"});
    if (isMember && !matchesAny(getText(-2), {"self", "this"})) return;
    // A keyword argument or a loop variable.
    if (!brackets_.empty() && !brackets_.back().canDeclare) return;

    const bool followsWord = getToken(-1).kind == Kind::kIdentifier;
    std::string_view typeName = followsWord ? getText(-1) : "";
    int operatorOffset = 1;
    if (getText(1) == ":" && !isConditional()) {
      typeName = getText(2);
      operatorOffset = 3;
      // A type with one argument, such as Final[int].
      if (getText(operatorOffset) == "[") operatorOffset += 3;
    } else if (matchesAny(typeName, {"const", "var"}) && getToken(1).kind == Kind::kIdentifier) {
      typeName = getText(1);
      operatorOffset = 2;
    }
    const bool isBraceInitializer = followsWord && !isConditional() && getText(operatorOffset) == "{";
    if (!matchesAny(getText(operatorOffset), {"=", ":="}) && !isBraceInitializer) return;

    // In `a, NAME = 1, 2` and `a = NAME = 1`, the literal belongs to another variable too.
    const bool isTuple = getText(-1) == "," && !hasEarlierAssignment_ && firstWord_ != "def";
    const bool isShared = isTuple || matchesAny(getText(-1), {"=", "*"});
    addAssignment(isShared || isConditional() ? std::nullopt : parseLiteral(operatorOffset + 1), typeName);
  }

  // Returns nullopt unless the literal at `offset` is the entire expression.
  std::optional<Literal> parseLiteral(int offset, bool isParenthesized = false) const {
    const char* start = getText(offset).data();
    if (getText(offset) == "-") ++offset;
    const std::string_view text = getText(offset);
    if (!isExpressionEnd(offset + (isParenthesized ? 2 : 1))) return std::nullopt;
    if (matchesAny(text, {"true", "True"})) return Literal{text, 1};
    if (matchesAny(text, {"false", "False"})) return Literal{text, 0};
    if (getToken(offset).kind != Kind::kNumber) return std::nullopt;
    double value = 0;
    const auto [end, error] = std::from_chars(start, std::to_address(text.end()), value);
    if (error != std::errc()) return std::nullopt;
    // What remains must be a type suffix, and not the rest of 0x10 or 1_000.
    const std::string_view suffix(end, std::to_address(text.end()));
    const size_t letterIndex = suffix.starts_with('_') ? 1 : 0;
    if (!suffix.empty() && suffix.find_first_of("fFlLuUdDi") != letterIndex) return std::nullopt;
    return Literal{{start, end}, value};
  }

  bool isExpressionEnd(int offset) const {
    if (getToken(offset).kind != Kind::kNewline) return matchesAny(getText(offset), {";", ",", ")", "}"});
    while (getToken(offset).kind == Kind::kNewline && &getToken(offset) != &tokens_.back()) ++offset;
    return !matchesAny(getText(offset), {"+", "-", "*", "/", "?", "<", "|", "&"});
  }

  void addAssignment(std::optional<Literal> literal, std::string_view typeName) {
    const auto offset = static_cast<size_t>(getText(0).data() - source_.data());
    lineNumber_ += std::ranges::count(source_.substr(countedOffset_, offset - countedOffset_), '\n');
    countedOffset_ = offset;
    const size_t nestingLevel = brackets_.size() + indentation_ + (isConditional() ? 1 : 0);
    assignments_.push_back({lineNumber_, nestingLevel, blockIndex_, literal, typeName});
  }

  struct Bracket {
    char opener;
    bool canDeclare;
  };

  std::string_view source_;
  std::vector<SourceToken> tokens_;
  bool hasIndentedBlocks_;
  size_t index_ = 0;
  std::vector<Bracket> brackets_;
  size_t indentation_ = 0;
  int blockIndex_ = 0;
  std::string_view firstWord_;  // of the current statement
  bool hasEarlierAssignment_ = false;
  int lineNumber_ = 1;
  size_t countedOffset_ = 0;
  std::vector<Assignment> assignments_;
};

// The default is the assignment whose scope encloses all the others. Its value plays no part in the choice,
// since a local variable may happen to equal the tuning's start.
Assignment selectDefault(const std::vector<Assignment>& assignments, const std::string& name) {
  constexpr int kMaxListedLineCount = 10;
  if (assignments.empty())
    throw std::runtime_error(
        fmt::format("parameter {0}: expected a default such as `{0} = 1`, found none", name));
  const Assignment& outermost = *std::ranges::min_element(assignments, {}, &Assignment::nestingLevel);
  const auto isEnclosed = [&outermost](const Assignment& other) {
    return &other == &outermost ||
           (other.nestingLevel > outermost.nestingLevel &&
            (outermost.nestingLevel == 0 || other.blockIndex == outermost.blockIndex));
  };
  if (!std::ranges::all_of(assignments, isEnclosed)) {
    const auto lineNumbers =
        assignments | std::views::take(kMaxListedLineCount) | std::views::transform(&Assignment::lineNumber);
    throw std::runtime_error(
        fmt::format("parameter {}: expected 1 default, found {} assignments, on lines {}", name,
                    assignments.size(), fmt::join(lineNumbers, ", ")));
  }
  if (!outermost.literal) {
    throw std::runtime_error(
        fmt::format("parameter {}: line {} is not an unconditional assignment of one decimal literal", name,
                    outermost.lineNumber));
  }
  return outermost;
}

bool isFloatLiteral(std::string_view number) { return number.find_first_of(".eE") != std::string_view::npos; }

// Formats `text` in the style of the old literal, so that `0.5f` and `true` keep their types.
std::string matchLiteralStyle(const std::string& text, const Assignment& assignment,
                              const std::string& name) {
  const std::string_view oldText = assignment.literal.value_or(Literal()).text;
  const bool isBoolean = matchesAny(oldText, {"true", "false", "True", "False"});
  const bool isInteger =
      matchesAny(assignment.typeName, {"int", "long", "short", "unsigned", "size_t", "int32_t", "int64_t",
                                       "i32", "i64", "u32", "u64", "usize", "Int"});
  if ((isBoolean && !matchesAny(text, {"0", "1"})) || (isInteger && isFloatLiteral(text))) {
    throw std::runtime_error(
        fmt::format("parameter {}: the type on line {} cannot hold {}", name, assignment.lineNumber, text));
  }
  if (matchesAny(oldText, {"true", "false"})) return text == "0" ? "false" : "true";
  if (isBoolean) return text == "0" ? "False" : "True";
  return isFloatLiteral(oldText) && !isFloatLiteral(text) ? text + ".0" : text;
}

}  // namespace

double replaceDefault(std::string& source, const ParameterInfo& parameter, double value,
                      std::string_view path) {
  const std::string& name = parameter.name;
  const SourceSyntax syntax = selectSourceSyntax(path.empty() ? std::string_view(parameter.file) : path);
  const Assignment assignment = selectDefault(AssignmentFinder(source, syntax).findAssignments(name), name);
  const auto [oldText, oldValue] = assignment.literal.value_or(Literal());
  const std::string newText = formatParameter(parameter, value);
  if (newText != formatParameter(parameter, oldValue))
    source.replace(oldText.data() - source.data(), oldText.size(),
                   matchLiteralStyle(newText, assignment, name));
  return oldValue;
}

}  // namespace turf
