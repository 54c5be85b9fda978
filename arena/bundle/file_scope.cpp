#include "arena/bundle/file_scope.hpp"

#include <algorithm>
#include <stdexcept>

namespace turf {
namespace {

class FileScopeParser {
 public:
  explicit FileScopeParser(const Tokens& tokens) : tokens_(tokens) {}

  FileScope parseFile() {
    try {
      for (size_t index = 0; index < tokens_.size();) index = parseToken(index);
    } catch (const std::runtime_error&) {
      // Conditionals can leave the brackets unbalanced.
      scope_.hasUnnamedEffect = true;
    }
    return std::move(scope_);
  }

 private:
  bool hasSpecifier(std::initializer_list<std::string_view> choices) const {
    return std::ranges::any_of(specifiers_,
                               [&](const std::string& text) { return matchesAny(text, choices); });
  }

  void addName(const std::string& name, std::string_view next) {
    const bool isInternal = hasSpecifier({"static"}) || std::ranges::contains(isAnonymousByDepth_, true);
    const bool isConstant = hasSpecifier({"const", "constexpr"}) && !hasSpecifier({"*"});
    const bool isClass = matchesAny(specifiers_.back(), {"struct", "class", "union", "enum"});
    const bool isType = hasSpecifier({"using", "typedef"}) || (isClass && next != ";");
    if (isClass && next == ";") scope_.forwardDeclaredTypes.insert(name);
    scope_.names.insert(name);
    if (isConstant) scope_.constantNames.insert(name);
    if (isInternal && !isConstant && !isType) scope_.hasPrivateState = true;
    if (isInternal || isType || hasSpecifier({"inline", "constexpr", "template"}) ||
        (isConstant && next != "(" && !hasSpecifier({"extern"})))
      scope_.privateNames.insert(name);
  }

  size_t parseBraces(size_t index) {
    const bool isNamespace = hasSpecifier({"namespace"}) || getTextAt(tokens_, index - 1) == "\"C\"";
    const size_t end = isNamespace ? index + 1 : skipGroup(tokens_, index);
    if (isNamespace) isAnonymousByDepth_.push_back(tokens_[index - 1].text == "namespace");
    if (hasSpecifier({"enum"}) && !hasSpecifier({"class", "struct"})) {
      for (size_t innerIndex = index + 1; innerIndex + 1 < end; ++innerIndex) {
        if (!matchesAny(tokens_[innerIndex - 1].text, {"{", ","})) continue;
        scope_.names.insert(tokens_[innerIndex].text);
        scope_.privateNames.insert(tokens_[innerIndex].text);
      }
    }
    if (getTextAt(tokens_, end) != ",") specifiers_.clear();
    return end;
  }

  size_t parseToken(size_t index) {
    const Token& token = tokens_[index];
    const std::string_view next = getTextAt(tokens_, index + 1);
    if (token.kind == TokenKind::kDirective) return index + 1;
    if (token.kind == TokenKind::kIdentifier && hasSpecifier({"namespace"}))
      scope_.namespaceNames.insert(token.text);
    if (token.text == "{") return parseBraces(index);
    if (token.text == "}" && !isAnonymousByDepth_.empty()) isAnonymousByDepth_.pop_back();
    if (matchesAny(token.text, {";", "}"})) {
      specifiers_.clear();
      return index + 1;
    }
    if ((token.text == "operator" && !isQualified(tokens_, index)) || (token.text == "<" && next == ">") ||
        (token.text == "using" && getTextAt(tokens_, index + 2) != "="))
      scope_.hasUnnamedEffect = true;
    const auto angleDepth = std::ranges::count(specifiers_, "<") - std::ranges::count(specifiers_, ">") -
                            2 * std::ranges::count(specifiers_, ">>");
    const bool followsType =
        !specifiers_.empty() && !matchesAny(specifiers_.back(), {":", "public", "namespace"});
    if (token.kind == TokenKind::kIdentifier && !isKeyword(token.text) && !isQualified(tokens_, index) &&
        followsType && angleDepth == 0 && !hasSpecifier({"("}) &&
        matchesAny(next, {"(", "=", "{", ";", "[", ",", ":"}))
      addName(token.text, next);
    if (token.text == "=" && angleDepth == 0) {
      while (!matchesAny(getTextAt(tokens_, index), {",", ";"})) index = skipGroup(tokens_, index);
      if (!hasSpecifier({"using"})) return index;
      return skipToSemicolon(tokens_, index) - 1;
    }
    // A parameter list ends the declarator: what follows it declares nothing.
    if (token.text != "(" || (angleDepth == 0 && index > 0 && !isKeyword(tokens_[index - 1].text) &&
                              !tokens_[index - 1].text.starts_with("__")))
      specifiers_.push_back(token.text);
    return skipGroup(tokens_, index);
  }

  const Tokens& tokens_;
  FileScope scope_;
  std::vector<std::string> specifiers_;  // the current declaration so far, without the contents of brackets
  std::vector<bool> isAnonymousByDepth_;
};

}  // namespace

FileScope analyzeFileScope(const Tokens& tokens) { return FileScopeParser(tokens).parseFile(); }

}  // namespace turf
