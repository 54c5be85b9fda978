#include "arena/bundle/identifiers.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace turf {
namespace {

bool startsAttribute(const Tokens& code, size_t index) {
  return getTextAt(code, index - 1) == "__attribute__" ||
         (code[index].text == "[" && getTextAt(code, index + 1) == "[");
}

NameSet findStringifyingMacros(const Tokens& code) {
  NameSet names = {"assert"};
  for (size_t previousCount = 0; std::exchange(previousCount, names.size()) != names.size();) {
    for (const Token& token : code) {
      if (token.kind != TokenKind::kDirective) continue;
      const Tokens operands = tokenizeDirective(token);
      const auto isStringifying = [&](const Token& operand) {
        return operand.text.starts_with('#') || names.contains(operand.text);
      };
      if (getTextAt(operands, 0) == "define" && std::ranges::any_of(operands, isStringifying))
        names.emplace(getTextAt(operands, 1));
    }
  }
  return names;
}

}  // namespace

bool isKeyword(std::string_view identifier) {
  static const NameSet keywords = [] {
    constexpr std::string_view kKeywords =
        "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
        "char32_t "
        "class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit "
        "continue decltype default delete do double dynamic_cast else enum explicit export extern false "
        "final "
        "float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator "
        "or or_eq override private protected public register reinterpret_cast requires return short signed "
        "sizeof static static_assert static_cast struct switch template this thread_local throw true try "
        "typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq";
    NameSet names;
    for (const auto keyword : std::views::split(kKeywords, ' ')) names.emplace(std::string_view(keyword));
    return names;
  }();
  return keywords.contains(identifier);
}

bool isQualified(const Tokens& code, size_t index) {
  return matchesAny(getTextAt(code, index - 1), {".", "->", "::"});
}

ProjectIdentifiers::ProjectIdentifiers(const Tokens& code, SystemNames systemNames)
    : systemNames_(std::move(systemNames)) {
  for (size_t index = 0; index < code.size(); ++index) {
    if (code[index].kind == TokenKind::kDirective) {
      for (const Token& operand : tokenizeDirective(code[index]) | std::views::drop(1)) {
        if (!code[index].text.ends_with('>') || code[index].text.contains("define"))
          fixedNames_.insert(operand.text);
      }
    } else if (startsAttribute(code, index)) {
      for (size_t innerIndex = index, end = skipGroup(code, index); innerIndex < end; ++innerIndex) {
        // The argument of vector_size is an ordinary expression.
        if (code[innerIndex].text == "vector_size") {
          fixedNames_.insert(code[innerIndex].text);
          innerIndex = skipGroup(code, innerIndex + 1) - 1;
        }
        fixedNames_.insert(code[innerIndex].text);
      }
    } else if (code[index].isStringified) {
      fixedNames_.insert(code[index].text);
    }
  }
}

bool ProjectIdentifiers::isFixed(std::string_view name) const {
  const bool isReserved = name.starts_with("__") || name.starts_with("_Pragma");
  return isReserved || isKeyword(name) || fixedNames_.contains(name) || systemNames_.macros.contains(name);
}

bool ProjectIdentifiers::isProjectIdentifier(const Tokens& code, size_t index) const {
  const std::string& name = code[index].text;
  // The language itself looks up these names: at startup, in a range-based for and in a structured binding.
  const bool isImplicitlyUsed = matchesAny(name, {"main", "begin", "end", "get"});
  return code[index].kind == TokenKind::kIdentifier && !name.empty() && !isImplicitlyUsed && !isFixed(name) &&
         !isSystemName(name);
}

void markStringifiedTokens(Tokens& code) {
  const NameSet macros = findStringifyingMacros(code);
  for (size_t index = 0; index < code.size(); ++index) {
    if (getTextAt(code, index + 1) != "(" || !macros.contains(code[index].text)) continue;
    for (size_t innerIndex = index + 2, end = skipGroup(code, index + 1); innerIndex < end; ++innerIndex)
      code[innerIndex].isStringified = true;
  }
}

}  // namespace turf
