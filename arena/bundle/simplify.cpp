#include "arena/bundle/minify.hpp"

namespace turf {
namespace {

bool matchesTokens(const Tokens& code, size_t index, std::initializer_list<std::string_view> texts) {
  for (std::string_view text : texts) {
    if (getTextAt(code, index++) != text) return false;
  }
  return true;
}

void removeChecksAndLabels(Tokens& code) {
  for (size_t index = 0; index < code.size(); ++index) {
    const std::string_view next = getTextAt(code, index + 1);
    if (code[index].text == "static_assert" && matchesAny(getTextAt(code, index - 1), {";", "{", "}", ""})) {
      markDeleted(code, index, skipToSemicolon(code, index));
    } else if (matchesTokens(code, index, {"[", "["}) &&
               matchesAny(getTextAt(code, index + 2), {"nodiscard", "maybe_unused"}) &&
               getTextAt(code, index + 3) == "]") {
      markDeleted(code, index, skipGroup(code, index));
    } else if (matchesAny(code[index].text, {"public", "protected", "private"})) {
      markDeleted(code, index, index + (next == ":" ? 2 : 1));
    } else if (code[index].text == "class" && getTextAt(code, index - 1) != "enum" &&
               matchesAny(getTextAt(code, index + 2), {"{", ":", ";", "final", "(", "<", "::"})) {
      code[index].text = "struct";
    } else if (code[index].text == "," && next == "}") {
      markDeleted(code, index, index + 1);
    } else if (code[index].kind == TokenKind::kNumber && code[index].text.starts_with("0.") &&
               code[index].text.find_first_of("0123456789", 2) == 2) {
      code[index].text.erase(0, 1);
    }
  }
  eraseDeleted(code);
}

// Rewrites static_cast<T>(x) and reinterpret_cast<T>(x) as T(x), unless that could start a statement or an
// argument list, where it may parse as a declaration.
void shortenCasts(Tokens& code) {
  constexpr size_t kOperandOffset = 5;
  for (size_t index = 0; index < code.size(); ++index) {
    if (!matchesAny(code[index].text, {"static_cast", "reinterpret_cast"}) ||
        getTextAt(code, index + 1) != "<" || !matchesTokens(code, index + 3, {">", "("}))
      continue;
    const bool mayBeDeclarator = matchesAny(getTextAt(code, index + kOperandOffset + 1), {")", "[", "("}) ||
                                 getTextAt(code, index + kOperandOffset) == "*";
    const bool followsDeclaredName =
        index >= 3 && code[index - 1].text == "(" && code[index - 2].kind == TokenKind::kIdentifier &&
        (code[index - 3].kind == TokenKind::kIdentifier || code[index - 3].text == ">");
    if (mayBeDeclarator &&
        (followsDeclaredName || matchesAny(getTextAt(code, index - 1), {";", "{", "}", ")"})))
      continue;
    markDeleted(code, index, index + 2);
    markDeleted(code, index + 3, index + 4);
  }
  eraseDeleted(code);
}

// Merges adjacent `namespace turf` blocks into one anonymous namespace. Internal linkage also lets the
// compiler see every call site.
void mergeNamespaces(Tokens& code) {
  Tokens merged;
  const auto appendTokens = [&](const Tokens& tokens) {
    merged.insert(merged.end(), tokens.begin(), tokens.end());
  };
  bool isNamespaceOpen = false;
  for (size_t index = 0; index < code.size();) {
    const bool isProjectNamespace = matchesTokens(code, index, {"namespace", "turf", "{"});
    if (isProjectNamespace != isNamespaceOpen)
      appendTokens(tokenize(isProjectNamespace ? "namespace turf{namespace{" : "}}"));
    isNamespaceOpen = isProjectNamespace;
    const size_t end = skipGroup(code, isProjectNamespace ? index + 2 : index);
    for (size_t innerIndex = isProjectNamespace ? index + 3 : index;
         innerIndex < (isProjectNamespace ? end - 1 : end); ++innerIndex) {
      if (isProjectNamespace && matchesTokens(code, innerIndex, {"namespace", "{"})) {
        const size_t closeIndex = skipGroup(code, innerIndex + 1) - 1;
        markDeleted(code, innerIndex, innerIndex + 2);
        markDeleted(code, closeIndex, closeIndex + 1);
      }
      merged.push_back(code[innerIndex]);
    }
    index = end;
  }
  if (isNamespaceOpen) appendTokens(tokenize("}}"));
  code = std::move(merged);
  eraseDeleted(code);
}

size_t skipStatement(const Tokens& code, size_t index) {
  const std::string_view first = getTextAt(code, index);
  if (first == "{") return skipGroup(code, index);
  if (!matchesAny(first, {"if", "for", "while", "switch"})) return skipToSemicolon(code, index);
  index += getTextAt(code, index + 1) == "constexpr" ? 2 : 1;
  index = skipStatement(code, skipGroup(code, index));
  return first == "if" && getTextAt(code, index) == "else" ? skipStatement(code, index + 1) : index;
}

// Returns whether the block at openIndex is a single statement with the same semantics without braces.
bool hasRedundantBraces(const Tokens& code, size_t openIndex) {
  const size_t closeIndex = skipGroup(code, openIndex) - 1;
  for (size_t index = openIndex + 1; index < closeIndex; index = skipGroup(code, index)) {
    if (code[index].kind == TokenKind::kDirective ||
        matchesAny(code[index].text, {"try", "do", "case", "default"}))
      return false;
  }
  // Dangling else: an `else` after the block would bind to an `if` inside it.
  for (size_t index = openIndex + 1; index < closeIndex && getTextAt(code, closeIndex + 1) == "else";
       ++index) {
    if (code[index].text == "if") return false;
  }
  return closeIndex > openIndex + 1 && skipStatement(code, openIndex + 1) == closeIndex;
}

void removeRedundantBraces(Tokens& code) {
  std::vector<size_t> braceIndices;
  for (size_t index = 0; index < code.size(); ++index) {
    size_t bodyIndex = index + 1;
    if (matchesAny(code[index].text, {"if", "for", "while"})) {
      bodyIndex = skipGroup(code, bodyIndex);
    } else if (code[index].text != "else") {
      continue;
    }
    if (getTextAt(code, bodyIndex) != "{" || !hasRedundantBraces(code, bodyIndex)) continue;
    braceIndices.push_back(bodyIndex);
    braceIndices.push_back(skipGroup(code, bodyIndex) - 1);
  }
  for (const size_t braceIndex : braceIndices) markDeleted(code, braceIndex, braceIndex + 1);
  eraseDeleted(code);
}

}  // namespace

void simplifySyntax(Tokens& code) {
  removeChecksAndLabels(code);
  shortenCasts(code);
  mergeNamespaces(code);
  removeRedundantBraces(code);
}

}  // namespace turf
