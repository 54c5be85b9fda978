#include "arena/bundle/verification.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <future>
#include <ranges>
#include <semaphore>
#include <thread>

namespace turf {
namespace {

namespace fs = std::filesystem;

using PreprocessedLines = std::set<std::pair<SourceLocation, std::string>>;

// Returns the project's lines after macro expansion, without whitespace and kPrivateNameSuffix.
PreprocessedLines getProjectLines(const std::string& text, const Amalgamation& amalgamation) {
  std::string projectText;
  bool isInProject = false;
  for (const auto range : std::views::split(text, '\n')) {
    const std::string line(std::string_view{range});
    if (line.starts_with("# ")) {
      const SourceLocation location = tokenize(line + "\n;").front().location;
      const std::string path = fs::path(location.path).lexically_normal();
      isInProject = amalgamation.files.contains(path);
      if (isInProject) projectText += fmt::format("# {} {:?}\n", location.line, path);
    } else if (isInProject) {
      projectText += line + '\n';
    }
  }
  const Tokens tokens = tokenize(projectText);
  PreprocessedLines lines;
  const auto isSameLine = [](const Token& left, const Token& right) {
    return left.location == right.location;
  };
  for (const auto lineTokens : tokens | std::views::chunk_by(isSameLine)) {
    std::string line;
    // String literals are left to the comparison of the code: __FILE__ depends on the spelling of the path.
    for (const Token& token : lineTokens) {
      const bool isPath = token.kind == TokenKind::kStringLiteral &&
                          token.text.contains(fs::path(token.location.path).filename().native());
      if (!isPath) line += token.text.substr(0, token.text.find(kPrivateNameSuffix));
    }
    lines.emplace(lineTokens.front().location, line);
  }
  return lines;
}

void comparePreprocessedLines(const std::string& unitPath, const PreprocessedLines& unitLines,
                              const PreprocessedLines& mergedLines) {
  const auto throwDifference = [&](const SourceLocation& location) {
    throw SourceError(fmt::format(
        "{}: in one file, another file's macros would change this line of the translation unit {}",
        location.toString(), unitPath));
  };
  for (const auto& line : unitLines) {
    if (!mergedLines.contains(line)) throwDifference(line.first);
  }
  for (const auto& line : mergedLines) {
    if (line.first.path == unitPath && !unitLines.contains(line)) throwDifference(line.first);
  }
}

// Returns the unused .cpp files that are beside a used file, below the main file's directory, or named as a
// header and below its parent directory, as with include/ and src/.
std::vector<std::string> findCandidatePaths(const Amalgamation& amalgamation) {
  constexpr int kMaxDepth = 3;
  constexpr size_t kMaxEntryCount = 10'000;
  std::set<fs::path> usedPaths;
  std::set<fs::path> stems;
  std::set<fs::path> directories;
  for (const fs::path path : amalgamation.files | std::views::keys) {
    usedPaths.insert(fs::weakly_canonical(path));
    stems.insert(path.stem());
    directories.insert(fs::weakly_canonical(fs::absolute(path)).parent_path());
  }
  std::set<std::string> paths;
  const auto searchDirectory = [&](const fs::path& directory, int maxDepth, bool requiresHeader) {
    std::error_code error;
    fs::recursive_directory_iterator entry(directory, fs::directory_options::skip_permission_denied, error);
    for (size_t count = 0; entry != fs::end(entry) && count < kMaxEntryCount;
         entry.increment(error), ++count) {
      const fs::path& path = entry->path();
      if (entry.depth() >= maxDepth || path.filename().native().starts_with('.'))
        entry.disable_recursion_pending();
      if (isSourcePath(path) && entry->is_regular_file(error) &&
          !usedPaths.contains(fs::weakly_canonical(path)) && (!requiresHeader || stems.contains(path.stem())))
        paths.insert(fs::proximate(path));
    }
  };
  const fs::path mainDirectory =
      fs::weakly_canonical(fs::absolute(amalgamation.unitPaths.front())).parent_path();
  searchDirectory(mainDirectory, kMaxDepth, false);
  for (const fs::path& directory : directories) {
    searchDirectory(directory, 0, false);
    if (directory != mainDirectory) searchDirectory(directory.parent_path(), kMaxDepth, true);
  }
  return {paths.begin(), paths.end()};
}

NameSet findUndefinedNames(const std::vector<const CompiledUnit*>& units) {
  NameSet names;
  for (const CompiledUnit* unit : units) names.insert_range(unit->assembly.referencedNames);
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::any_of(units, [&](const CompiledUnit* unit) {
      return unit->assembly.globalNames.contains(name) || unit->assembly.weakNames.contains(name);
    });
  });
  return names;
}

NameSet findRetainedMacros(const Tokens& tokens) {
  NameSet names;
  for (const Token& token : tokens) {
    const Tokens operands = token.kind == TokenKind::kDirective ? tokenizeDirective(token) : Tokens();
    if (getTextAt(operands, 0) == "define") names.emplace(getTextAt(operands, 1));
    if (getTextAt(operands, 0) == "undef") names.erase(std::string(getTextAt(operands, 1)));
  }
  return names;
}

// Returns the identifiers that may be looked up at namespace scope.
NameSet findNonMemberNames(const Tokens& tokens, const NameSet& namespaceNames) {
  NameSet names;
  bool isInScopedEnum = false;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    const std::string_view previous = getTextAt(tokens, index - 1);
    if (previous == "enum" || token.text == ";") isInScopedEnum = token.text == "class";
    if (token.kind != TokenKind::kIdentifier || (isInScopedEnum && matchesAny(previous, {"{", ","})))
      continue;
    const bool followsClass = index >= 2 && tokens[index - 2].kind == TokenKind::kIdentifier &&
                              !isKeyword(tokens[index - 2].text) &&
                              !namespaceNames.contains(tokens[index - 2].text);
    if (!isQualified(tokens, index) || (previous == "::" && !followsClass)) names.insert(token.text);
  }
  return names;
}

bool isAffected(const std::string& unitPath, const Amalgamation& amalgamation) {
  std::set<std::string> ownPaths = amalgamation.files.at(unitPath).includedPaths;
  ownPaths.insert(unitPath);
  NameSet usedNames;
  NameSet declaredNames;
  NameSet namespaceNames;
  for (const std::string& path : ownPaths) {
    const SourceFile& file = amalgamation.files.at(path);
    if (path != unitPath && file.scope.hasPrivateState) return true;
    declaredNames.insert_range(file.scope.names);
    namespaceNames.insert_range(file.scope.namespaceNames);
  }
  for (const std::string& path : ownPaths)
    usedNames.insert_range(findNonMemberNames(amalgamation.files.at(path).tokens, namespaceNames));
  for (const std::string& path : ownPaths) {
    for (const std::string& name : amalgamation.files.at(path).scope.forwardDeclaredTypes)
      usedNames.erase(name);
  }
  return std::ranges::any_of(amalgamation.files, [&](const auto& entry) {
    const auto& [path, file] = entry;
    if (ownPaths.contains(path)) return false;
    const auto isCapturing = [&](const std::string& name) {
      const bool isDefinition =
          isSourcePath(path) && declaredNames.contains(name) && !file.scope.privateNames.contains(name);
      return usedNames.contains(name) && !isDefinition;
    };
    return file.scope.hasUnnamedEffect || !findRetainedMacros(file.tokens).empty() ||
           std::ranges::any_of(file.scope.names, isCapturing);
  });
}

bool isCodeGenerationPragma(const Token& token) {
  if (token.kind != TokenKind::kDirective) return false;
  const Tokens operands = tokenizeDirective(token);
  return getTextAt(operands, 0) == "pragma" && matchesAny(getTextAt(operands, 2), {"optimize", "target"});
}

std::unique_ptr<CompiledUnit> compileUnit(const std::string& path, const CompilerOptions& options) {
  Amalgamation unit =
      amalgamateProgram({.sourcePaths = {path}, .options = options, .addsImplementations = false});
  if (std::ranges::any_of(unit.code, isCodeGenerationPragma))
    return compileCode(std::move(unit.code), Layout::kOriginal, options);
  return std::make_unique<CompiledUnit>(preprocessFile(path, options));
}

}  // namespace

std::unique_ptr<CompiledUnit> compileCode(Tokens code, Layout layout, const CompilerOptions& options) {
  // These pragmas enable inlining, select other code in the system headers, and reach further in a merged
  // file.
  std::erase_if(code, isCodeGenerationPragma);
  return std::make_unique<CompiledUnit>(
      preprocessText(formatTokensWithLocations(code, layout), getMacroFlags(options)));
}

CompiledUnit::CompiledUnit(std::string text)
    : preprocessedText(std::move(text)),
      assemblyText(compileToAssembly(preprocessedText)),
      assembly(assemblyText) {}

std::vector<const CompiledUnit*> Verifier::compileUnits(const std::vector<std::string>& paths,
                                                        const CompilerOptions& options, bool isOptional) {
  std::counting_semaphore<> freeCores(std::max(1U, std::thread::hardware_concurrency()));
  std::vector<std::future<void>> jobs;
  for (const std::string& path : paths) {
    const auto [entry, isNew] = unitsByPath_.try_emplace(path);
    if (!isNew && (entry->second != nullptr || isOptional)) continue;
    freeCores.acquire();
    jobs.push_back(std::async(std::launch::async, [&, entry] {
      const std::unique_ptr<std::counting_semaphore<>, decltype([](auto* cores) { cores->release(); })> core(
          &freeCores);
      try {
        entry->second = compileUnit(entry->first, options);
      } catch (const std::runtime_error&) {
        if (!isOptional) throw;
      }
    }));
  }
  for (std::future<void>& job : jobs) job.get();
  const auto getUnit = [&](const std::string& path) -> const CompiledUnit* {
    return unitsByPath_.at(path).get();
  };
  return paths | std::views::transform(getUnit) | std::ranges::to<std::vector>();
}

Amalgamation Verifier::amalgamateWithDefinitions(Program& program) {
  constexpr size_t kMaxCandidateCount = 200;
  Amalgamation amalgamation = amalgamateProgram(program);
  const std::vector<const CompiledUnit*> units = compileUnits(amalgamation.unitPaths, program.options);
  const std::optional<std::string> errors = findLinkErrors(
      units | std::views::transform(&CompiledUnit::assemblyText) | std::ranges::to<std::vector>());
  if (!errors) return amalgamation;

  std::vector<std::string> paths = findCandidatePaths(amalgamation);
  if (paths.size() > kMaxCandidateCount) paths.clear();
  const std::vector<const CompiledUnit*> candidates = compileUnits(paths, program.options, true);
  const size_t previousCount = program.sourcePaths.size();
  for (const std::string& name : findUndefinedNames(units)) {
    std::vector<std::string> definingPaths;
    for (const auto& [path, candidate] : std::views::zip(paths, candidates)) {
      if (candidate != nullptr && candidate->assembly.globalNames.contains(name) &&
          !candidate->assembly.globalNames.contains("main"))
        definingPaths.push_back(path);
    }
    if (definingPaths.size() > 1) {
      throw SourceError(fmt::format("{}\n{} define the same symbol; name the right file after the main file",
                                    *errors, fmt::join(definingPaths, " and ")));
    }
    program.sourcePaths.append_range(definingPaths);
  }
  if (program.sourcePaths.size() > previousCount) return amalgamateWithDefinitions(program);
  throw SourceError(*errors + "\nThe program does not link; name any missing .cpp files after the main file");
}

void Verifier::verifyMerge(const Program& program, const Amalgamation& amalgamation,
                           const CompiledUnit& merged, const std::vector<std::string>& unitPaths) {
  const std::vector<const CompiledUnit*> units = compileUnits(unitPaths, program.options);
  const PreprocessedLines mergedLines = getProjectLines(merged.preprocessedText, amalgamation);
  std::vector<const Assembly*> assemblies;
  for (const auto& [path, unit] : std::views::zip(unitPaths, units)) {
    comparePreprocessedLines(path, getProjectLines(unit->preprocessedText, amalgamation), mergedLines);
    assemblies.push_back(&unit->assembly);
  }
  NameSet constantNames;
  for (const SourceFile& file : amalgamation.files | std::views::values)
    constantNames.insert_range(file.scope.constantNames);
  if (const std::optional<Difference> difference = compareUnits(assemblies, merged.assembly, constantNames)) {
    throw SourceError(fmt::format("{}: in one file with the other sources, {}",
                                  difference->location.toString(), difference->description));
  }
}

void verifyMinification(const CompiledUnit& original, const CompiledUnit& minified) {
  if (const std::optional<Difference> difference = comparePrograms(original.assembly, minified.assembly))
    throw SourceError(
        fmt::format("{}: after shortening, {}", difference->location.toString(), difference->description));
}

std::vector<std::string> findAffectedUnits(const Amalgamation& amalgamation) {
  return amalgamation.unitPaths |
         std::views::filter([&](const std::string& path) { return isAffected(path, amalgamation); }) |
         std::ranges::to<std::vector>();
}

}  // namespace turf
