#include "arena/bundle/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>
#include <ranges>

#include "arena/process/subprocess.hpp"
#include "arena/util/temporary_directory.hpp"

namespace turf {
namespace {

using Arguments = std::vector<std::string>;

std::string summarizeErrors(std::string_view diagnostics) {
  constexpr size_t kMaxLineCount = 4;
  std::vector<std::string_view> lines;
  for (const auto range : std::views::split(diagnostics, '\n')) {
    const std::string_view line(range);
    const bool isRelevant = line.contains("error") || line.contains("undefined reference") ||
                            line.contains("multiple definition") || line.contains("required from here") ||
                            line.contains("previous");
    if (isRelevant && lines.size() < kMaxLineCount) lines.push_back(line);
  }
  return lines.empty() ? std::string(diagnostics) : fmt::to_string(fmt::join(lines, "\n"));
}

CompletedProcess runCompiler(Arguments arguments, const std::string& directory) {
  const char* const configured = std::getenv("SERVER_CXX");
  const std::string compiler = configured != nullptr && *configured != '\0' ? configured : "g++";
  arguments.insert(arguments.begin(),
                   {compiler, "-std=gnu++20", "-pthread", "-w", "-fdiagnostics-plain-output"});
  try {
    return runProcess({.arguments = arguments, .directory = directory});
  } catch (const SpawnError& error) {
    throw std::runtime_error(fmt::format(
        "bundling needs g++ 11 or later: install it, or set SERVER_CXX to its path ({})", error.what()));
  }
}

std::string getCompilerOutput(const Arguments& arguments, const std::string& directory) {
  CompletedProcess process = runCompiler(arguments, directory);
  if (!process.isSuccess()) throw SourceError(summarizeErrors(process.stderrText));
  return std::move(process.stdoutText);
}

void writeTemporaryFile(const std::string& path, const std::string& text) {
  if (!(std::ofstream(path) << text << std::flush)) throw std::runtime_error("cannot write " + path);
}

std::string translateText(const std::string& name, const std::string& text, Arguments arguments) {
  const TemporaryDirectory directory;
  writeTemporaryFile(directory / name, text);
  arguments.insert(arguments.end(), {name, "-o", "-"});
  return getCompilerOutput(arguments, directory.getPath());
}

// These expand differently at each run, or after renaming; assert passes the last one to its message.
Arguments getPreprocessorFlags() {
  return {"-E", "-D__DATE__=\"Jan  1 1970\"", "-D__TIME__=\"00:00:00\"", "-D__PRETTY_FUNCTION__=\"\""};
}

void insertIdentifiers(std::string_view line, NameSet& names) {
  const auto isWordCharacter = [](unsigned char character) {
    return std::isalnum(character) != 0 || character == '_';
  };
  for (auto start = line.begin(); start != line.end();) {
    const auto end = std::find_if_not(start, line.end(), isWordCharacter);
    const std::string_view word(start, end);
    if (!word.empty() && !word.starts_with("__") && !names.contains(word)) names.emplace(word);
    start = std::find_if(end, line.end(), isWordCharacter);
  }
}

}  // namespace

Arguments getMacroFlags(const CompilerOptions& options) {
  Arguments flags;
  for (const std::string& macro : options.definedMacros) flags.push_back("-D" + macro);
  return flags;
}

std::string preprocessFile(const std::string& path, const CompilerOptions& options) {
  Arguments arguments = getPreprocessorFlags();
  for (const std::string& directory : options.includeDirectories) arguments.push_back("-I" + directory);
  arguments.append_range(getMacroFlags(options));
  arguments.insert(arguments.end(),
                   {"-xc++", path.starts_with('-') || path.starts_with('@') ? "./" + path : path});
  return getCompilerOutput(arguments, options.directory);
}

std::string preprocessText(const std::string& text, const Arguments& flags) {
  Arguments arguments = getPreprocessorFlags();
  arguments.append_range(flags);
  return translateText("turf-bundle.cpp", text, arguments);
}

std::string compileToAssembly(const std::string& preprocessedText) {
  // -march allows what a target pragma, which verification removes, would. The last four flags stop GCC from
  // inferring that a callee does not throw or needs less stack alignment, which it can do only for a callee
  // in the same translation unit.
  return translateText(
      "turf-bundle.ii", preprocessedText,
      {"-S", "-g1", "-fno-pie", "-march=icelake-client", "-fno-stack-protector", "-fnon-call-exceptions",
       "-fdisable-rtl-nothrow", "-fno-ipa-stack-alignment", "-fno-ipa-ra"});
}

std::optional<std::string> findLinkErrors(const std::vector<std::string>& assemblies) {
  const TemporaryDirectory directory;
  Arguments arguments = {"-no-pie"};
  for (const auto& [index, assembly] : std::views::enumerate(assemblies)) {
    arguments.push_back(fmt::format("unit{}.s", index));
    writeTemporaryFile(directory / arguments.back(), assembly);
  }
  const CompletedProcess process = runCompiler(arguments, directory.getPath());
  return process.isSuccess() ? std::nullopt : std::optional(summarizeErrors(process.stderrText));
}

SystemNames findSystemNames(const Tokens& code) {
  const auto isDirective = [](const Token& token) { return token.kind == TokenKind::kDirective; };
  const auto directives = code | std::views::filter(isDirective) | std::ranges::to<Tokens>();
  SystemNames names;
  const std::string text = preprocessText(formatTokensWithLocations(directives, Layout::kNone), {"-dD"});
  constexpr std::string_view kDefine = "#define ";
  for (const auto range : std::views::split(text, '\n')) {
    std::string_view line(range);
    if (line.starts_with("# ")) continue;
    insertIdentifiers(line, names.identifiers);
    if (!line.starts_with(kDefine)) continue;
    line.remove_prefix(kDefine.size());
    names.macros.emplace(line.substr(0, line.find_first_of(" (")));
  }
  return names;
}

}  // namespace turf
