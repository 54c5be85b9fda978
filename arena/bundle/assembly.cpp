#include "arena/bundle/assembly.hpp"

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <cctype>
#include <deque>
#include <iomanip>
#include <ranges>
#include <sstream>

#include "arena/bundle/amalgamation.hpp"

namespace turf {
namespace {

bool isSymbolCharacter(unsigned char character) {
  return std::isalnum(character) != 0 || character == '_' || character == '.' || character > INT8_MAX;
}

class AssemblyParser {
 public:
  explicit AssemblyParser(Assembly& assembly) : assembly_(assembly) {}

  void parseLine(std::string_view line) {
    // Without optimization, g++ emits a nop to hold a source location, which depends on the layout.
    if (line.empty() || line.starts_with('#') || line == "\tnop") return;
    if (!line.starts_with('\t')) {
      if (line.ends_with(':')) parseLabel(std::string(line.substr(0, line.size() - 1)));
      return;
    }
    line.remove_prefix(1);
    const std::string_view name = line.substr(0, line.find_first_of(" \t"));
    const std::string_view operands = line.substr(std::min(name.size() + 1, line.size()));
    const bool isData =
        matchesAny(name, {".byte", ".value", ".long", ".quad", ".zero", ".string", ".ascii", ".base64"});
    if (name.starts_with('.') && !isData) {
      parseDirective(name, operands);
    } else if (Symbol* const symbol = isInCodeSection() ? function_ : variable_; symbol != nullptr) {
      symbol->instructions.push_back(parseInstruction(name, operands));
    }
  }

 private:
  bool isInCodeSection() const { return section_.starts_with(".text"); }

  void parseLabel(const std::string& label) {
    const bool isJumpLabel = label.size() > 2 && label.starts_with(".L") && std::isdigit(label[2]) != 0;
    if (isJumpLabel && function_ != nullptr) {
      // In a data section, it starts the current function's jump table.
      if (!isInCodeSection()) variable_ = function_;
      function_->instructions.push_back(parseInstruction("label", label));
    } else if (isInCodeSection() && !label.starts_with(".L")) {
      function_ = &assembly_.symbols[label];
      function_->isCode = true;
      labelIndices_.clear();
    } else if (!isInCodeSection() && !section_.starts_with(".debug") &&
               !section_.starts_with(".gcc_except")) {
      variable_ = &assembly_.symbols[label];
      variable_->isWritable = !section_.starts_with(".rodata");
    }
  }

  void parseDirective(std::string_view name, std::string_view operands) {
    const std::string first(operands.substr(0, operands.find(',')));
    const std::string rest(operands.substr(std::min(first.size() + 1, operands.size())));
    if (matchesAny(name, {".section", ".text", ".data", ".bss"})) {
      section_ = name == ".section" ? first : std::string(name);
      variable_ = section_.starts_with(".init_array") ? &assembly_.symbols[".init_array"] : nullptr;
    } else if (name == ".globl") {
      assembly_.globalNames.insert(first);
    } else if (name == ".weak") {
      assembly_.weakNames.insert(first);
    } else if (name == ".set") {
      assembly_.aliases[first] = rest;
    } else if (name == ".comm") {
      assembly_.symbols[first] = {{{".zero " + rest.substr(0, rest.find(',')), {}, nullptr}}, false, true};
    } else if (name == ".file" || name == ".loc") {
      std::istringstream stream{std::string(operands)};
      int fileIndex = 0;
      int line = 0;
      stream >> fileIndex;
      if (name == ".file") stream >> std::quoted(paths_[fileIndex]);
      if (name == ".loc" && stream >> line)
        location_ = &*assembly_.locations.insert({paths_[fileIndex], line}).first;
    }
  }

  Instruction parseInstruction(std::string_view name, std::string_view operands) {
    Instruction instruction{std::string(name) + ' ', {}, isInCodeSection() ? location_ : nullptr};
    if (operands.starts_with('"')) return {instruction.text.append(operands), {}, nullptr};
    for (auto start = operands.begin(); start != operands.end();) {
      const auto end = std::max(start + 1, std::find_if_not(start, operands.end(), isSymbolCharacter));
      const std::string word(start, end);
      const bool isSymbol = isSymbolCharacter(*start) &&
                            std::isdigit(static_cast<unsigned char>(*start)) == 0 &&
                            (start == operands.begin() || (start[-1] != '%' && start[-1] != '@'));
      if (!isSymbol) {
        instruction.text += word;
      } else if (word.starts_with(".L") && !word.starts_with(".LC")) {
        instruction.text +=
            'L' + std::to_string(labelIndices_.emplace(word, labelIndices_.size()).first->second);
      } else {
        instruction.text += '@';
        instruction.references.push_back(word);
        assembly_.referencedNames.insert(word);
      }
      start = end;
    }
    return instruction;
  }

  Assembly& assembly_;
  std::string section_;
  Symbol* function_ = nullptr;
  Symbol* variable_ = nullptr;
  std::map<std::string, size_t> labelIndices_;
  std::map<int, std::string> paths_;
  const SourceLocation* location_ = nullptr;
};

const std::string& resolveAlias(const Assembly& assembly, const std::string& name) {
  const auto alias = assembly.aliases.find(name);
  return alias == assembly.aliases.end() ? name : resolveAlias(assembly, alias->second);
}

const Symbol* findSymbol(const Assembly& assembly, const std::string& name) {
  const auto symbol = assembly.symbols.find(resolveAlias(assembly, name));
  return symbol == assembly.symbols.end() ? nullptr : &symbol->second;
}

bool isInitializer(std::string_view name) {
  return name == ".init_array" || name.starts_with("_GLOBAL__") || name == "__tls_init" ||
         name.contains("__static_initialization_and_destruction");
}

// Returns the demangled name without the suffixes that keep file-local names apart.
std::string getSourceName(const std::string& symbolName) {
  std::string name = boost::core::demangle(symbolName.c_str());
  for (size_t start = name.find(kPrivateNameSuffix); start != std::string::npos;
       start = name.find(kPrivateNameSuffix))
    name.erase(start, name.find_first_not_of("0123456789", start + kPrivateNameSuffix.size()) - start);
  return name;
}

// Maps each function that the static initializers call to the location of a call.
std::map<std::string, const SourceLocation*> findInitializerCalls(const Assembly& assembly) {
  std::map<std::string, const SourceLocation*> calls;
  for (const auto& [name, symbol] : assembly.symbols) {
    if (!isInitializer(name)) continue;
    for (const Instruction& instruction : symbol.instructions) {
      if (instruction.text.starts_with("call @") && !isInitializer(instruction.references.front()))
        calls.emplace(instruction.references.front(), instruction.location);
    }
  }
  return calls;
}

// Traverses two programs together, and pairs the symbols that corresponding instructions refer to.
class Comparison {
 public:
  Comparison(const Assembly& actual, const NameSet& constantNames)
      : actual_(actual), constantNames_(constantNames) {}

  std::optional<Difference> compareFrom(const Assembly& expected, const std::string& root) {
    pendingPairs_ = {{root, root, nullptr}};
    for (; !pendingPairs_.empty(); pendingPairs_.pop_front()) {
      if (std::optional<Difference> difference = comparePair(expected, pendingPairs_.front()))
        return difference;
    }
    return std::nullopt;
  }

 private:
  struct SymbolPair {
    std::string expectedName;
    std::string actualName;
    const SourceLocation* location;  // of the reference
  };

  static Difference makeDifference(const SourceLocation* location, const std::string& name,
                                   const char* problem) {
    return {location != nullptr ? *location : SourceLocation(),
            boost::core::demangle(name.c_str()) + problem};
  }

  bool isConstant(const std::string& symbolName) const {
    return std::ranges::any_of(constantNames_, [&](const std::string& name) {
      return symbolName.contains(std::to_string(name.size()) + name);
    });
  }

  std::optional<Difference> comparePair(const Assembly& assembly, const SymbolPair& pair) {
    const Symbol* const expected = findSymbol(assembly, pair.expectedName);
    const Symbol* const actual = findSymbol(actual_, pair.actualName);
    if (expected == nullptr || actual == nullptr) {
      if (pair.expectedName == pair.actualName ||
          (actual != nullptr && actual == findSymbol(actual_, pair.expectedName)))
        return std::nullopt;
      return makeDifference(pair.location, pair.expectedName,
                            " would be replaced by another function or variable");
    }
    // A type's name string changes with the type's name.
    if (pair.expectedName.starts_with("_ZTS") || !visitedPairs_.emplace(expected, actual).second)
      return std::nullopt;
    const bool isShared = assembly.weakNames.contains(pair.expectedName);
    if (expected->isWritable && !isShared && !isConstant(pair.expectedName) &&
        variables_.emplace(actual, expected).first->second != expected) {
      return makeDifference(
          pair.location, pair.expectedName,
          " is a separate variable in each file and would become one; declare it inline or const");
    }
    const bool comparesOnlyCalls = readsForeignConstant(assembly, *expected);
    const auto isCompared = [&](const Instruction& instruction) {
      return !comparesOnlyCalls || instruction.text.starts_with("call @");
    };
    auto actualInstructions = actual->instructions | std::views::filter(isCompared);
    auto other = actualInstructions.begin();
    const SourceLocation* location = pair.location;
    for (const Instruction& instruction : expected->instructions | std::views::filter(isCompared)) {
      // A location in a system header does not help the user.
      if (instruction.location != nullptr && !instruction.location->path.contains("/include/c++/"))
        location = instruction.location;
      if (other == actualInstructions.end() || other->text != instruction.text)
        return makeDifference(location, pair.expectedName, " would compile to different code");
      for (const auto& [expectedName, actualName] :
           std::views::zip(instruction.references, other->references))
        pendingPairs_.push_back({expectedName, actualName, location});
      ++other;
    }
    if (other == actualInstructions.end()) return std::nullopt;
    return makeDifference(location, pair.expectedName, " would compile to different code");
  }

  // The compiler folds an extern constant once it sees the definition.
  bool readsForeignConstant(const Assembly& assembly, const Symbol& symbol) const {
    auto references =
        symbol.instructions | std::views::transform(&Instruction::references) | std::views::join;
    return symbol.isCode && std::ranges::any_of(references, [&](const std::string& name) {
             const Symbol* const definition =
                 findSymbol(assembly, name) == nullptr ? findSymbol(actual_, name) : nullptr;
             return definition != nullptr && !definition->isCode && !definition->isWritable;
           });
  }

  const Assembly& actual_;
  const NameSet& constantNames_;
  std::deque<SymbolPair> pendingPairs_;
  std::set<std::pair<const Symbol*, const Symbol*>> visitedPairs_;
  std::map<const Symbol*, const Symbol*> variables_;  // from actual to expected
};

}  // namespace

Assembly::Assembly(std::string_view text) {
  AssemblyParser parser(*this);
  for (const auto line : std::views::split(text, '\n')) parser.parseLine(std::string_view(line));
}

std::optional<Difference> comparePrograms(const Assembly& expected, const Assembly& actual) {
  const NameSet noNames;
  Comparison comparison(actual, noNames);
  return comparison.compareFrom(expected, "main").or_else([&] {
    return comparison.compareFrom(expected, ".init_array");
  });
}

std::optional<Difference> compareUnits(const std::vector<const Assembly*>& units, const Assembly& merged,
                                       const NameSet& constantNames) {
  Comparison comparison(merged, constantNames);
  // Merging joins the units' static initializers into one function, so only their callees are compared.
  NameSet mergedCalls;
  for (const auto& [name, location] : findInitializerCalls(merged)) mergedCalls.insert(getSourceName(name));
  for (const Assembly* unit : units) {
    NameSet roots = unit->globalNames;
    for (const auto& [name, location] : findInitializerCalls(*unit)) {
      const std::string sourceName = getSourceName(name);
      // A lambda's number depends on the lambdas before it.
      if (sourceName.contains("{lambda")) continue;
      if (!mergedCalls.contains(sourceName))
        return Difference{location != nullptr ? *location : SourceLocation(),
                          "an initializer would no longer call " + sourceName};
      roots.insert(name);
    }
    for (const std::string& root : roots) {
      if (std::optional<Difference> difference = comparison.compareFrom(*unit, root)) return difference;
    }
  }
  return std::nullopt;
}

}  // namespace turf
