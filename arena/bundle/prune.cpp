#include <map>
#include <set>

#include "arena/bundle/declarations.hpp"
#include "arena/bundle/identifiers.hpp"
#include "arena/bundle/minify.hpp"

namespace turf {
namespace {

using Kind = Declaration::Kind;

bool containsToken(const Tokens& code, const Declaration& declaration, std::string_view text) {
  for (size_t index = declaration.begin; index < declaration.end; ++index) {
    if (code[index].text == text) return true;
  }
  return false;
}

// Matches by name only, so overloads and members with the same name are kept or removed together. Returns
// whether any declaration was removed.
bool removeUnreferencedDeclarations(Tokens& code, const ProjectIdentifiers& projectIdentifiers) {
  const std::vector<Declaration> declarations = findDeclarations(code);
  std::vector<bool> isSelfReference(code.size());
  std::set<std::string> unreferencedNames;
  for (const Declaration& declaration : declarations) {
    const std::string& name = code[declaration.nameIndex].text;
    // The library may call an override.
    if (declaration.kind != Kind::kType && containsToken(code, declaration, "override")) continue;
    if (declaration.kind != Kind::kPrototype) unreferencedNames.insert(name);
    for (size_t index = declaration.begin; index < declaration.end; ++index) {
      if (code[index].text == name) isSelfReference[index] = true;
    }
  }
  for (size_t index = 0; index < code.size(); ++index) {
    if (!isSelfReference[index]) unreferencedNames.erase(code[index].text);
  }
  for (const Declaration& declaration : declarations) {
    if (unreferencedNames.count(code[declaration.nameIndex].text) != 0 &&
        projectIdentifiers.isProjectIdentifier(code, declaration.nameIndex)) {
      markDeleted(code, declaration.begin, declaration.end);
    }
  }
  return eraseDeleted(code);
}

void removeRedundantPrototypes(Tokens& code) {
  const std::vector<Declaration> declarations = findDeclarations(code);
  std::map<std::string, std::vector<Declaration>> byName;
  for (const Declaration& declaration : declarations)
    byName[code[declaration.nameIndex].text].push_back(declaration);
  for (const auto& [name, matches] : byName) {
    if (matches.size() != 2) continue;
    const Declaration& prototype = matches[0];
    const Declaration& definition = matches[1];
    if (prototype.kind != Kind::kPrototype || prototype.inClass || definition.kind != Kind::kFunction)
      continue;
    // The tokens must match up to the semicolon, since a prototype may add a default argument or `static`.
    bool isRedundant = definition.nameIndex - definition.begin == prototype.nameIndex - prototype.begin;
    for (size_t index = prototype.begin; isRedundant && index + 1 < prototype.end; ++index) {
      isRedundant = code[index].text == getTextAt(code, index - prototype.begin + definition.begin);
    }
    for (size_t index = prototype.end; isRedundant && index < definition.begin; ++index)
      isRedundant = code[index].text != name;
    if (isRedundant) markDeleted(code, prototype.begin, prototype.end);
  }
  eraseDeleted(code);
}

void removePrototypeParameterNames(Tokens& code) {
  for (const Declaration& declaration : findDeclarations(code)) {
    const size_t closeIndex = skipGroup(code, declaration.nameIndex + 1) - 1;
    const bool isSimplePrototype =
        getTextAt(code, closeIndex + 1) == ";" ||
        (getTextAt(code, closeIndex + 1) == "const" && getTextAt(code, closeIndex + 2) == ";");
    if (declaration.kind != Kind::kPrototype || !isSimplePrototype) continue;
    for (size_t index = declaration.nameIndex + 3; index < closeIndex; index = skipGroup(code, index)) {
      const Token& type = code[index - 1];
      // `Type name` cannot be an expression, so this is a parameter list and not a variable initializer.
      const bool followsType =
          type.kind == TokenKind::kIdentifier &&
          !matchesAny(type.text, {"const", "struct", "typename", "sizeof", "new", "not"});
      const bool followsReference =
          type.text == "&" && (declaration.inClass || getTextAt(code, index - 3) == "const");
      if ((followsType || followsReference) && code[index].kind == TokenKind::kIdentifier &&
          !isKeyword(code[index].text) && matchesAny(code[index + 1].text, {",", ")"})) {
        markDeleted(code, index, index + 1);
      }
    }
  }
  eraseDeleted(code);
}

}  // namespace

void eliminateDeadCode(Tokens& code, const ProjectIdentifiers& projectIdentifiers) {
  while (removeUnreferencedDeclarations(code, projectIdentifiers)) {
  }
  removeRedundantPrototypes(code);
  removePrototypeParameterNames(code);
}

}  // namespace turf
