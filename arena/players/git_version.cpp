#include "arena/players/git_version.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "arena/players/build_cache.hpp"
#include "arena/process/command_line.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

// A path that redirectPaths cannot see, such as one in a script or in PYTHONPATH, would make both versions
// use the checkout's file.
void throwIfCheckoutIsUsed(const GitExport& source, const std::string& directory,
                           const std::vector<std::string>& readFiles) {
  const std::set<std::string> files = source.listFiles();
  for (const std::string& path : readFiles) {
    std::error_code ignoredError;
    const std::string relativePath =
        fs::weakly_canonical(path, ignoredError).lexically_relative(source.getRootDirectory());
    const bool isBuildOutput = !relativePath.starts_with("..") && !path.starts_with(directory) &&
                               fs::is_regular_file(fs::path(directory) / relativePath, ignoredError);
    if (files.contains(relativePath) || isBuildOutput) {
      throw std::runtime_error(
          fmt::format("{} uses {} from the checkout, expected its own version of that file: refer to it by a "
                      "relative path",
                      source.getName(), path));
    }
  }
}

// Throws if the build failed.
Bot createVersionBot(const GitExport& source, const CachedBuild& build, const std::string& runCommand) {
  if (!build.failure.empty()) throw std::runtime_error(build.failure);
  throwIfCheckoutIsUsed(source, build.directory, build.readFiles);
  std::vector<std::string> arguments = splitCommandLine(runCommand);
  for (std::string& argument : arguments) argument = source.redirectPaths(argument, build.directory);
  const std::string spec =
      fmt::format("env -C {} {}", quoteShellArgument(build.directory), joinShellArguments(arguments));
  Bot bot = createProcessBot(spec, {arguments, build.directory}, source.getContentId());
  bot.name = source.getName();
  return bot;
}

// Also throws if the bot cannot start.
Bot createProbedBot(const GitExport& source, const CachedBuild& build, const std::string& runCommand) {
  Bot bot = createVersionBot(source, build, runCommand);
  throwIfCheckoutIsUsed(source, build.directory, listBotFiles(bot));
  return bot;
}

// Returns a file that `candidate` is built from or runs and `base` does not have, or an empty string.
std::string findFileMissingFromBase(const GitExport& base, const GitExport& candidate,
                                    const CachedBuild& candidateBuild, const Bot& candidateBot) {
  const std::set<std::string> baseFiles = base.listFiles();
  const std::set<std::string> candidateFiles = candidate.listFiles();
  for (const std::vector<std::string>& paths : {listBotFiles(candidateBot), candidateBuild.readFiles}) {
    for (const std::string& path : paths) {
      std::string relativePath = fs::path(path).lexically_relative(candidateBuild.directory);
      if (candidateFiles.contains(relativePath) && !baseFiles.contains(relativePath)) return relativePath;
    }
  }
  return {};
}

}  // namespace

Bot buildGitVersion(const GitBuildConfig& config, const std::string& version) {
  const GitExport source(config.repository, version);
  return createVersionBot(source, buildExport(source, config.buildCommand), config.runCommand);
}

GitVersionPair buildGitVersionPair(const GitBuildConfig& config, const std::string& baseVersion,
                                   const std::string& candidateVersion) {
  // Both are resolved first, so that a mistyped revision is reported before a long build.
  const GitExport candidate(config.repository, candidateVersion);
  std::optional<GitExport> base;
  std::string missingCommitMessage;
  try {
    base.emplace(config.repository, baseVersion);
  } catch (const BeforeRootCommitError& error) {
    missingCommitMessage = error.what();
  }

  // The candidate shows that the build and run commands work, before a failure of the base is put down to it.
  const CachedBuild candidateBuild = buildExport(candidate, config.buildCommand);
  const Bot candidateBot = createProbedBot(candidate, candidateBuild, config.runCommand);
  if (!base) throw BaseLacksBotError(missingCommitMessage);

  const CachedBuild baseBuild = buildExport(*base, config.buildCommand);
  const auto throwIfBaseLacksBot = [&] {
    const std::string path = findFileMissingFromBase(*base, candidate, candidateBuild, candidateBot);
    if (!path.empty())
      throw BaseLacksBotError(
          fmt::format("{} does not contain the bot: it has no {}", base->getName(), path));
  };
  if (!baseBuild.failure.empty() && !baseBuild.hasCompileError) throwIfBaseLacksBot();
  try {
    const Bot baseBot = createProbedBot(*base, baseBuild, config.runCommand);
    // An interpreter starts even if the module that it is told to run is missing.
    const std::vector<std::string> baseFiles = listBotFiles(baseBot);
    const auto isInExport = [&](const std::string& path) { return path.starts_with(baseBuild.directory); };
    if (!baseBot.identity->hasAnsweredProbe() && std::ranges::none_of(baseFiles, isInExport))
      throwIfBaseLacksBot();
    return {baseBot, candidateBot};
  } catch (const SpawnError&) {
    throwIfBaseLacksBot();
    throw;
  }
}

}  // namespace turf
