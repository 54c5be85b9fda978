#include "arena/cli/project_directory.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "arena/process/command_line.hpp"
#include "arena/process/subprocess.hpp"
#include "arena/text/strings.hpp"
#include "arena/util/input_file.hpp"
#include "arena/util/log.hpp"

namespace turf {
namespace {

void runBuildCommand(const std::string& name, const std::string& command, const std::string& directory) {
  constexpr size_t kLogTailByteCount = 4000;
  logInfo(fmt::format("building {}: {}", name, truncateForDisplay(command)));
  const CompletedProcess completed = runProcess({{"sh", "-ec", "exec 2>&1\n" + command}, directory});
  if (completed.isSuccess()) return;
  const std::string& log = completed.stdoutText;
  throw std::runtime_error(fmt::format("the build of {} {}:\n{}", name, completed.exitStatus.toString(),
                                       log.substr(log.size() - std::min(log.size(), kLogTailByteCount))));
}

}  // namespace

ValueType getValueType(const Option& option) {
  const std::string& placeholder = option.placeholder;
  if (placeholder.empty()) return ValueType::kFlag;
  if (placeholder == "DIR") return ValueType::kDirectory;
  if (placeholder == "BOT" || placeholder == "CMD") return ValueType::kCommandLine;
  const bool isFile = option.outputKind || placeholder.starts_with("FILE") || placeholder.starts_with("OUT.");
  return isFile ? ValueType::kFile : ValueType::kOther;
}

std::string ProjectDirectory::rebaseValue(const std::string& value, ValueType type) const {
  if (value.empty()) return value;
  if (type == ValueType::kFile || type == ValueType::kDirectory) return rebasePath(value);
  return type == ValueType::kCommandLine ? rebaseCommandLine(value) : value;
}

NamedBot ProjectDirectory::createNamedBot(const std::string& name, const std::string& runCommand,
                                          const std::string& buildCommand) const {
  const std::string directory = std::filesystem::canonical(path_ / ".");
  NamedBot bot{name, runCommand, "", runCommand, nullptr};
  std::vector<std::string> arguments;
  if (runCommand.starts_with('@') || runCommand.starts_with("git:")) {
    bot.spec = rebaseCommandLine(runCommand);
  } else {
    arguments = splitCommandLine(runCommand);
    bot.directory = directory;
    if (!path_.empty()) bot.spec = fmt::format("env -C {} {}", quoteShellArgument(directory), runCommand);
  }
  bot.runBuild = [name, buildCommand, directory, arguments] {
    if (!buildCommand.empty()) runBuildCommand(name, buildCommand, directory);
    for (const std::string& argument : arguments)
      registerInputFile(std::filesystem::path(directory) / argument);
  };
  return bot;
}

std::string ProjectDirectory::rebasePath(const std::string& path) const {
  const char* home = std::getenv("HOME");
  if (path.starts_with("~/") && home != nullptr) return home + path.substr(1);
  return path_ / path;
}

// `text` is a path or KEY=PATH if that path exists; any other text is returned as is.
std::string ProjectDirectory::rebaseIfExists(const std::string& text) const {
  const size_t pathStart = text.find('=') + 1;
  const std::string path = rebasePath(text.substr(pathStart));
  std::error_code ignoredError;
  const bool isPath = pathStart < text.size() && std::filesystem::exists(path, ignoredError);
  return isPath ? text.substr(0, pathStart) + path : text;
}

std::string ProjectDirectory::rebaseCommandLine(const std::string& commandLine) const {
  if (path_.empty() || commandLine.starts_with("git:")) return commandLine;
  if (commandLine.starts_with('@')) {
    std::vector<std::string> settings;
    for (const std::string_view setting : splitString(commandLine, ','))
      settings.push_back(rebaseIfExists(std::string(setting)));
    return fmt::format("{}", fmt::join(settings, ","));
  }
  std::vector<std::string> arguments = splitCommandLine(commandLine);
  // A program without a slash is a bot's name, or is found in PATH.
  if (arguments.size() == 1 && !commandLine.contains('/')) return commandLine;
  for (std::string& argument : arguments) {
    if (&argument != &arguments.front() || argument.contains('/')) argument = rebaseIfExists(argument);
  }
  return joinShellArguments(arguments);
}

}  // namespace turf
