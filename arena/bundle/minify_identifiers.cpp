#include <algorithm>
#include <map>
#include <ranges>

#include "arena/bundle/declarations.hpp"
#include "arena/bundle/minify.hpp"

namespace turf {
namespace {

using TokenIndices = std::vector<size_t>;
using Occurrences = std::map<std::string, TokenIndices>;

// Without I, which <complex.h> defines.
constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHJKLMNOPQRSTUVWXYZ";

std::string makeIdentifier(size_t index) {
  const std::string prefix = index < kLetters.size() ? "" : makeIdentifier(index / kLetters.size() - 1);
  return prefix + kLetters[index % kLetters.size()];
}

bool isTypeName(const Token& token) {
  return token.kind == TokenKind::kIdentifier &&
         (!isKeyword(token.text) || matchesAny(token.text, {"auto", "bool", "char", "double", "float", "int",
                                                            "long", "short", "unsigned"}));
}

// Conservative: false where the tokens could also be an expression.
bool isDeclaredAt(const Tokens& code, size_t index, bool isParameter) {
  if (index < 3) return false;
  if (isTypeName(code[index - 1])) return true;
  if (!matchesAny(code[index - 1].text, {"&", "&&", "*", ">", ">>"})) return false;
  const bool followsType = isTypeName(code[index - 2]) || code[index - 2].text.starts_with('>') ||
                           code[index - 1].text.starts_with('>');
  return followsType && (isParameter || code[index - 2].text == "auto" || code[index - 3].text == "const" ||
                         matchesAny(getTextAt(code, index + 1), {"=", "{"}));
}

// Returns the index of the '}' that closes the block around `index`, or `end`.
size_t findBlockEnd(const Tokens& code, size_t index, size_t end) {
  while (index < end && code[index].text != "}")
    index = code[index].text == "{" ? skipGroup(code, index) : index + 1;
  return index;
}

class Renamer {
 public:
  Renamer(Tokens& code, const ProjectIdentifiers& identifiers) : code_(code), identifiers_(identifiers) {}

  void renameIdentifiers(const std::vector<Declaration>& declarations) {
    const auto isFunction = [](const Declaration& declaration) {
      return declaration.kind == Declaration::Kind::kFunction ||
             declaration.kind == Declaration::Kind::kOperator;
    };
    const auto functions = declarations | std::views::filter(isFunction) | std::ranges::to<std::vector>();
    findNonLocalNames(functions);
    std::vector<bool> isLocal(code_.size());
    std::vector<Occurrences> locals;
    for (const Declaration& function : functions) {
      for (const auto& [name, indices] : locals.emplace_back(findLocals(function))) {
        for (const size_t index : indices) isLocal[index] = true;
      }
    }

    Occurrences globals;
    NameSet keptNames;
    for (size_t index = 0; index < code_.size(); ++index) {
      if (isLocal[index]) continue;
      if (identifiers_.isProjectIdentifier(code_, index)) {
        globals[code_[index].text].push_back(index);
      } else {
        keptNames.insert(code_[index].text);
      }
    }
    assignNames(globals, keptNames);

    // A local may hide any name that its function does not use, except a class template's parameter.
    const NameSet templateParameters = findClassTemplateParameters(declarations);
    for (const auto& [function, occurrences] : std::views::zip(functions, locals)) {
      NameSet usedNames = templateParameters;
      for (size_t index = function.begin; index < function.end; ++index) {
        if (!isLocal[index]) usedNames.insert(code_[index].text);
      }
      assignNames(occurrences, usedNames);
    }
  }

 private:
  void findNonLocalNames(const std::vector<Declaration>& functions) {
    std::vector<bool> isInFunction(code_.size());
    for (const Declaration& function : functions) {
      for (size_t index = function.begin; index < function.end; ++index)
        isInFunction[index] = index != function.nameIndex;
    }
    for (size_t index = 0; index < code_.size(); ++index) {
      if (!isInFunction[index] || isQualified(code_, index)) nonLocalNames_.insert(code_[index].text);
    }
  }

  NameSet findClassTemplateParameters(const std::vector<Declaration>& declarations) const {
    NameSet names;
    for (const Declaration& declaration : declarations) {
      if (declaration.kind != Declaration::Kind::kType) continue;
      for (size_t index = declaration.begin; index < declaration.nameIndex; ++index)
        names.insert(code_[index].text);
    }
    return names;
  }

  // Returns whether each of `indices` is a declaration, or is in the block of one.
  bool areLocallyDeclared(const TokenIndices& indices, const Declaration& function,
                          size_t parametersEnd) const {
    size_t scopeEnd = 0;
    for (const size_t index : indices) {
      if (index > function.nameIndex && isDeclaredAt(code_, index, index < parametersEnd))
        scopeEnd = std::max(scopeEnd, findBlockEnd(code_, index, function.end));
      if (index >= scopeEnd) return false;
    }
    return true;
  }

  Occurrences findLocals(const Declaration& function) const {
    size_t parametersEnd = function.nameIndex;
    while (parametersEnd < function.end && code_[parametersEnd].text != "(") ++parametersEnd;
    parametersEnd = skipGroup(code_, parametersEnd);
    std::vector<size_t> memberInitializers;
    for (size_t index = parametersEnd; index < function.end; index = skipGroup(code_, index)) {
      if (matchesAny(code_[index].text, {":", ","})) memberInitializers.push_back(index + 1);
    }

    Occurrences occurrences;
    bool hasLocalClass = false;
    for (size_t index = function.begin; index < function.end; ++index) {
      const Token& token = code_[index];
      hasLocalClass |= index > parametersEnd && matchesAny(token.text, {"struct", "class", "union", "enum"});
      if (token.kind == TokenKind::kIdentifier && !identifiers_.isFixed(token.text) &&
          !isQualified(code_, index) && !std::ranges::contains(memberInitializers, index))
        occurrences[token.text].push_back(index);
    }
    std::erase_if(occurrences, [&](const Occurrences::value_type& entry) {
      const auto& [name, indices] = entry;
      if (!nonLocalNames_.contains(name) && identifiers_.isProjectIdentifier(code_, indices.front()))
        return false;
      return hasLocalClass || !areLocallyDeclared(indices, function, parametersEnd);
    });
    return occurrences;
  }

  void assignNames(const Occurrences& occurrences, const NameSet& usedNames) {
    auto byFrequency = occurrences | std::views::values | std::ranges::to<std::vector>();
    std::ranges::stable_sort(byFrequency, std::greater(),
                             [](const TokenIndices& indices) { return indices.size(); });
    size_t nameIndex = 0;
    for (const TokenIndices& indices : byFrequency) {
      std::string name;
      // System headers use single letters only for parameters and members.
      do {
        name = makeIdentifier(nameIndex++);
      } while (usedNames.contains(name) || identifiers_.isFixed(name) ||
               (name.size() > 1 && identifiers_.isSystemName(name)));
      for (const size_t index : indices) code_[index].text = name;
    }
  }

  Tokens& code_;
  const ProjectIdentifiers& identifiers_;
  NameSet nonLocalNames_;  // those that occur outside a function, or qualified
};

}  // namespace

void minifyIdentifiers(Tokens& code, const ProjectIdentifiers& projectIdentifiers, bool reusesLocalNames) {
  Renamer(code, projectIdentifiers)
      .renameIdentifiers(reusesLocalNames ? findDeclarations(code) : std::vector<Declaration>());
}

}  // namespace turf
