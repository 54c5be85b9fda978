#include "arena/bundle/amalgamation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <utility>

#include "arena/util/input_file.hpp"
#include "maps/text_file.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxSourceMegabytes = 16;
constexpr size_t kMaxIncludeDepth = 200;
constexpr size_t kMaxTokenCount = 2'000'000;
constexpr std::array kSourceExtensions = {".cpp", ".cc", ".cxx"};

std::string normalizeLineEndings(std::string_view text) {
  std::string normalized;
  for (; !text.empty(); normalized += '\n') normalized += consumeLine(text);
  return normalized;
}

std::vector<std::string> getOperands(const Token& token) {
  if (token.kind != TokenKind::kDirective) return {};
  return tokenizeDirective(token) | std::views::transform(&Token::text) | std::ranges::to<std::vector>();
}

std::string getDirectiveName(const Token& token) {
  const std::vector<std::string> operands = getOperands(token);
  return operands.empty() ? "" : operands.front();
}

bool isPragmaOnce(const Token& token) {
  return getOperands(token) == std::vector<std::string>{"pragma", "once"};
}

bool hasIncludeGuard(const Tokens& tokens) {
  if (tokens.size() < 3) return false;
  std::vector<std::string> test = getOperands(tokens[0]);
  std::erase_if(test, [](const std::string& text) { return matchesAny(text, {"(", ")"}); });
  const std::vector<std::string> definition = getOperands(tokens[1]);
  if (definition.size() < 2 || definition[0] != "define") return false;
  if (test != std::vector<std::string>{"ifndef", definition[1]} &&
      test != std::vector<std::string>{"if", "!", "defined", definition[1]})
    return false;
  int depth = 0;
  for (const Token& token : tokens) {
    const std::string name = getDirectiveName(token);
    if (name.starts_with("if")) ++depth;
    if (name.starts_with("el") && depth == 1) return false;
    if (name == "endif" && --depth == 0) return &token == &tokens.back();
  }
  return false;
}

class Amalgamator {
 public:
  explicit Amalgamator(const Program& program) : program_(program) {}

  Amalgamation mergeFiles() {
    for (const std::string& path : program_.sourcePaths) pendingPaths_.push_back(getUniquePath(path));
    addPendingUnits();
    for (const std::string& path : result_.unitPaths) renamePrivateNames(path);
    return std::move(result_);
  }

 private:
  using Branches = std::vector<int>;  // identifies a branch of each open conditional

  fs::path getFullPath(const fs::path& path) const { return program_.options.directory / path; }
  bool isFile(const fs::path& path) const {
    std::error_code ignoredError;
    return fs::is_regular_file(getFullPath(path), ignoredError);
  }

  // Returns the first spelling by which the file was reached.
  std::string getUniquePath(const fs::path& path) {
    const fs::path canonicalPath = fs::weakly_canonical(getFullPath(path));
    const bool isNormalizable = fs::weakly_canonical(getFullPath(path.lexically_normal())) == canonicalPath;
    return pathsByCanonicalPath_.emplace(canonicalPath, isNormalizable ? path.lexically_normal() : path)
        .first->second;
  }

  SourceFile& loadFile(const std::string& path) {
    if (!result_.files.contains(path)) {
      Tokens tokens =
          tokenize(normalizeLineEndings(readInputFile(getFullPath(path), kMaxSourceMegabytes)), path);
      FileScope scope = analyzeFileScope(tokens);
      result_.files.emplace(path, SourceFile{std::move(tokens), std::move(scope)});
    }
    return result_.files.at(path);
  }

  std::optional<std::string> resolveInclude(const Token& directive) {
    const std::string& text = directive.text;
    const size_t start = text.find_first_of("\"<");
    if (start == std::string::npos) return std::nullopt;
    const std::string name = text.substr(start + 1, text.find_first_of("\">", start + 1) - start - 1);
    std::vector<std::string> directories = program_.options.includeDirectories;
    if (text[start] == '"')
      directories.insert(directories.begin(), fs::path(directive.location.path).parent_path());
    for (const fs::path directory : directories) {
      if (isFile(directory / name)) return getUniquePath(directory / name);
    }
    return std::nullopt;
  }

  std::optional<std::string> findImplementation(const fs::path& header) {
    if (!program_.addsImplementations || !header.extension().native().starts_with(".h")) return std::nullopt;
    for (const char* extension : kSourceExtensions) {
      const fs::path path = fs::path(header).replace_extension(extension);
      if (isFile(path)) return getUniquePath(path);
    }
    return std::nullopt;
  }

  // Asks the preprocessor whether the current unit reaches `header`.
  bool isIncludeActive(const std::string& header) {
    const auto [entry, isNew] = activePathsByUnit_.try_emplace(unitStack_.back());
    if (isNew) {
      const std::string text = preprocessFile(unitStack_.back(), program_.options);
      for (const auto range : std::views::split(text, '\n')) {
        const std::string_view line(range);
        if (!line.starts_with("# 1 \"") || !line.ends_with("\" 1")) continue;
        entry->second.insert(getUniquePath(tokenize(std::string(line) + "\n;").front().location.path));
      }
    }
    return entry->second.contains(header);
  }

  void appendDirective(const std::string& text) {
    result_.code.push_back({TokenKind::kDirective, text, "\n"});
  }

  void addPendingUnits() {
    while (!pendingPaths_.empty()) {
      const std::string path = pendingPaths_.front();
      pendingPaths_.erase(pendingPaths_.begin());
      if (result_.files.contains(path)) continue;
      result_.unitPaths.push_back(path);
      unitStack_.push_back(path);
      appendFile(path);
      unitStack_.pop_back();
      if (!pendingPaths_.empty() || !unitStack_.empty()) undefineMacros(path);
    }
  }

  // A macro that a header tests stays defined, since the header is merged only once.
  void undefineMacros(const std::string& path) {
    NameSet names;
    for (const Token& token : result_.files.at(path).tokens) {
      const std::vector<std::string> operands = getOperands(token);
      if (operands.size() < 2) continue;
      if (operands[0] == "define") names.insert(operands[1]);
      if (operands[0] == "undef") names.erase(operands[1]);
    }
    for (const std::string& includedPath : result_.files.at(path).includedPaths) {
      for (const Token& token : result_.files.at(includedPath).tokens) {
        for (const std::string& operand : getOperands(token)) names.erase(operand);
      }
    }
    for (const std::string& name : names) appendDirective("#undef " + name);
  }

  void trackConditional(const std::string& directiveName) {
    if (directiveName.starts_with("if")) branches_.push_back(++branchCount_);
    if (branches_.empty()) return;
    if (directiveName.starts_with("el")) branches_.back() = ++branchCount_;
    if (directiveName == "endif") branches_.pop_back();
  }

  void appendFile(const std::string& path) {
    const Tokens& tokens = loadFile(path).tokens;
    const bool isGuarded = hasIncludeGuard(tokens);
    std::string trivia = "\n\n// ==== " + path + '\n';
    bool hasCode = false;
    for (const Token& token : tokens) {
      const std::string name = getDirectiveName(token);
      if (!isGuarded || (&token != &tokens.front() && &token != &tokens.back())) trackConditional(name);
      const std::optional<std::string> header = name == "include" ? resolveInclude(token) : std::nullopt;
      if (header || isPragmaOnce(token)) {
        if (token.leadingTrivia.contains('/')) trivia += token.leadingTrivia;
        if (header) includeFile(*header, token.location);
        if (program_.definesEarly && !hasCode && branches_.empty() && path == unitStack_.back())
          addPendingUnits();
        continue;
      }
      hasCode = hasCode || token.kind != TokenKind::kDirective;
      result_.code.push_back(token);
      // Macro expansion drops system includes, so the heading goes with the first code.
      if (hasCode || !program_.definesEarly)
        result_.code.back().leadingTrivia.insert(0, std::exchange(trivia, ""));
    }
  }

  void includeFile(const std::string& path, const SourceLocation& location) {
    if (++includeDepth_ > kMaxIncludeDepth || result_.code.size() > kMaxTokenCount) {
      throw SourceError(
          fmt::format("{}: includes exceed a depth of {} or {} tokens; does {} lack an include guard?",
                      location.toString(), kMaxIncludeDepth, kMaxTokenCount, path));
    }
    const SourceFile& file = loadFile(path);
    const bool hasPragmaOnce = std::ranges::any_of(file.tokens, isPragmaOnce);
    std::vector<Branches>& copies = copiesByPath_[path];
    const auto isVisible = [&](const Branches& copy) {
      return std::ranges::mismatch(copy, branches_).in1 == copy.end();
    };
    if (!(hasPragmaOnce || hasIncludeGuard(file.tokens)) || std::ranges::none_of(copies, isVisible)) {
      // A copy inside a conditional may be inactive, so there can be several, and #pragma once needs a guard.
      const bool needsGuard = hasPragmaOnce && (!branches_.empty() || !copies.empty());
      copies.push_back(branches_);
      if (needsGuard) {
        const size_t guardIndex = guardIndices_.emplace(path, guardIndices_.size()).first->second;
        appendDirective(fmt::format("#ifndef INCLUDED_ONCE_{}", guardIndex));
        appendDirective(fmt::format("#define INCLUDED_ONCE_{}", guardIndex));
      }
      appendFile(path);
      if (needsGuard) appendDirective("#endif");
    }
    std::set<std::string>& includedPaths = result_.files.at(location.path).includedPaths;
    includedPaths.insert(path);
    if (path != location.path) includedPaths.insert_range(file.includedPaths);
    const std::optional<std::string> implementation = findImplementation(path);
    if (implementation && !result_.files.contains(*implementation) &&
        (branches_.empty() || isIncludeActive(path)))
      pendingPaths_.push_back(*implementation);
    --includeDepth_;
  }

  void renamePrivateNames(const std::string& unitPath) {
    const SourceFile& unit = result_.files.at(unitPath);
    NameSet names;
    for (const auto& [path, file] : result_.files) {
      if (path != unitPath)
        std::ranges::set_intersection(unit.scope.privateNames, file.scope.names,
                                      std::inserter(names, names.end()));
    }
    for (const std::string& path : unit.includedPaths) {
      for (const std::string& name : result_.files.at(path).scope.names) names.erase(name);
    }
    if (names.empty()) return;
    const std::string suffix =
        fmt::format("{}{}", kPrivateNameSuffix,
                    std::ranges::find(result_.unitPaths, unitPath) - result_.unitPaths.begin());
    Tokens& code = result_.code;
    for (size_t index = 0; index < code.size(); ++index) {
      if (code[index].location.path != unitPath) continue;
      if (getDirectiveName(code[index]) == "define") {
        renameInDefinition(code[index], names, suffix);
      } else if (names.contains(code[index].text) && !isForeignMember(code, index)) {
        code[index].text += suffix;
        code[index].sourceText.clear();
      }
    }
  }

  static bool isForeignMember(const Tokens& code, size_t index) {
    return isQualified(code, index) && (code[index - 1].text != "::" || getTextAt(code, index - 2) == "std");
  }

  static void renameInDefinition(Token& directive, const NameSet& names, const std::string& suffix) {
    Tokens operands = tokenizeDirective(directive);
    std::string text = "#";
    for (size_t index = 0; index < operands.size(); ++index) {
      const bool isRenamed = names.contains(operands[index].text) && !isForeignMember(operands, index);
      text += operands[index].leadingTrivia + operands[index].text + (isRenamed ? suffix : "");
    }
    if (std::exchange(directive.text, text) != text) directive.sourceText.clear();
  }

  const Program& program_;
  Amalgamation result_;
  std::map<fs::path, std::string> pathsByCanonicalPath_;
  std::map<std::string, std::vector<Branches>> copiesByPath_;
  std::map<std::string, size_t> guardIndices_;
  std::map<std::string, std::set<std::string>> activePathsByUnit_;
  std::vector<std::string> pendingPaths_;
  std::vector<std::string> unitStack_;
  Branches branches_;
  int branchCount_ = 0;
  size_t includeDepth_ = 0;
};

}  // namespace

bool isSourcePath(const std::string& path) {
  return std::ranges::any_of(kSourceExtensions,
                             [&](const char* extension) { return path.ends_with(extension); });
}

Amalgamation amalgamateProgram(const Program& program) { return Amalgamator(program).mergeFiles(); }

}  // namespace turf
