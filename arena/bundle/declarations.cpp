#include "arena/bundle/declarations.hpp"

namespace turf {
namespace {

class DeclarationParser {
 public:
  explicit DeclarationParser(const Tokens& code) : code_(code) { parseScope(0, code.size(), false); }
  const std::vector<Declaration>& getDeclarations() const { return declarations_; }

 private:
  using Kind = Declaration::Kind;

  std::string_view getTokenText(size_t index) const { return getTextAt(code_, index); }

  size_t skipUntil(size_t index, std::initializer_list<std::string_view> terminators) const {
    while (!matchesAny(getTokenText(index), terminators)) index = skipGroup(code_, index);
    return index;
  }

  size_t skipTemplateArguments(size_t index) const {
    int depth = 0;
    do {
      if (getTokenText(index) == "<") ++depth;
      if (getTokenText(index) == ">" || getTokenText(index) == ">>")
        depth -= static_cast<int>(getTokenText(index).size());
      index = skipGroup(code_, index);
    } while (depth > 0);
    return index;
  }

  void parseScope(size_t index, size_t end, bool inClass) {
    while (index < end) {
      if (code_[index].kind == TokenKind::kDirective ||
          matchesAny(getTokenText(index), {";", "public", "protected", "private", ":"})) {
        ++index;
      } else if (getTokenText(index) == "namespace") {
        const size_t openIndex = skipUntil(index, {"{", ";"});
        index = skipGroup(code_, openIndex);
        parseScope(openIndex + 1, index - 1, false);
      } else {
        index = parseDeclaration(index, inClass);
      }
    }
  }

  size_t parseDeclaration(size_t begin, bool inClass) {
    size_t index = begin;
    while (getTokenText(index) == "template" && getTokenText(index + 1) == "<")
      index = skipTemplateArguments(index + 1);
    if (matchesAny(getTokenText(index), {"struct", "class", "union", "enum"}))
      return parseType(begin, index, inClass);
    const bool isAlias = getTokenText(index) == "using";
    bool isConstant = false;
    while (!matchesAny(getTokenText(index), {"(", "=", "{", ";", "operator"})) {
      isConstant = isConstant || getTokenText(index) == "constexpr";
      if (matchesAny(getTokenText(index), {"alignas", "decltype", "__attribute__"})) ++index;
      index = getTokenText(index) == "<" ? skipTemplateArguments(index) : skipGroup(code_, index);
    }
    if (getTokenText(index) == "operator") {
      const size_t end = skipFunction(skipUntil(index, {"(", ";"}));
      declarations_.push_back({Kind::kOperator, begin, end, index, inClass});
      return end;
    }
    if (getTokenText(index) == "(") {
      const size_t end = skipFunction(index);
      declarations_.push_back({getTokenText(end - 1) == "}" ? Kind::kFunction : Kind::kPrototype, begin, end,
                               index - 1, inClass});
      return end;
    }
    const size_t end = skipToSemicolon(code_, index);
    if (getTokenText(index) == "=" &&
        (isAlias || (isConstant && getTokenText(skipUntil(index, {",", ";"})) == ";"))) {
      declarations_.push_back({isAlias ? Kind::kType : Kind::kConstant, begin, end, index - 1, inClass});
    }
    return end;
  }

  size_t parseType(size_t begin, size_t keywordIndex, bool inClass) {
    const size_t openIndex = skipUntil(keywordIndex, {"{", ";"});
    const size_t closeIndex = skipGroup(code_, openIndex) - 1;
    const size_t end = skipToSemicolon(code_, openIndex);
    const bool isEnum = getTokenText(keywordIndex) == "enum";
    // Omit unscoped enums and type definitions that also declare a variable: both can be used without a
    // reference to the type name.
    if ((!isEnum || getTokenText(keywordIndex + 1) == "class") && end <= closeIndex + 2) {
      declarations_.push_back({Kind::kType, begin, end, keywordIndex + (isEnum ? 2 : 1), inClass});
    }
    if (!isEnum) parseScope(openIndex + 1, closeIndex, true);
    return end;
  }

  size_t skipFunction(size_t index) const {
    index = skipUntil(index, {":", "{", ";", "="});
    if (getTokenText(index) == "=") return skipToSemicolon(code_, index);
    while (getTokenText(index) == ":" || getTokenText(index) == ",") {
      index = skipGroup(code_, skipUntil(index, {"(", "{"}));  // a member initializer
      if (getTokenText(index) == "...") ++index;
    }
    return skipGroup(code_, index);
  }

  const Tokens& code_;
  std::vector<Declaration> declarations_;
};

}  // namespace

std::vector<Declaration> findDeclarations(const Tokens& code) {
  return DeclarationParser(code).getDeclarations();
}

}  // namespace turf
