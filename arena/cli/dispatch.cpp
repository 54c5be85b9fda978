#include "arena/cli/dispatch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "arena/cli/project_file.hpp"
#include "arena/text/suggestion.hpp"

namespace turf {
namespace {

std::string formatOverview(const CommandRegistry& registry) {
  std::string text =
      "Usage: turf COMMAND [options]\n\n"
      "A bot for the contest Keep Off The Grass, and an arena for any bot.\n\n";
  for (const CommandRegistry::Entry& entry : registry.commands) {
    Options options;
    const std::unique_ptr<Subcommand> command = entry.createCommand();
    command->declareOptions(options);
    text += fmt::format("  {:<12}{}\n", entry.name, options.getSummary());
  }
  return text +
         "\n'turf COMMAND --help' has options and examples; 'turf --version' prints the version.\n"
         "A turf.toml in the working directory or above sets defaults for options, and names bots.\n"
         "Exit status: 0 success, 1 a check failed, 2 invalid usage or input.\n";
}

std::unique_ptr<Subcommand> findCommand(const CommandRegistry& registry, const std::string& name) {
  std::vector<std::string> names;
  for (const CommandRegistry::Entry& entry : registry.commands) {
    if (entry.name == name) return entry.createCommand();
    names.push_back(entry.name);
  }
  throw UsageError(fmt::format("unknown command '{}'{}", name, formatSuggestion(name, names)));
}

// Registers the named bots of turf.toml, and returns its defaults for the command.
std::vector<OptionDefault> applyProjectFile(const CommandRegistry& registry, const std::string& commandName,
                                            const Options& options) {
  // `turf completion` runs when a shell starts, and must not depend on the file.
  const auto hasProjectKey = [](const Option& option) { return !option.projectKey.empty(); };
  if (std::ranges::none_of(options.getOptions(), hasProjectKey)) return {};
  const std::optional<std::string> path = findProjectFile();
  if (!path) return {};
  ProjectSettings settings = loadProjectSettings(*path, registry, commandName);
  setNamedBots(std::move(settings.bots));
  return std::move(settings.defaults);
}

// Appends the subcommand's name to `programName`, which prefixes error messages.
int runCommandLine(const CommandRegistry& registry, std::vector<std::string> arguments,
                   std::string& programName) {
  if (arguments.empty()) {
    fmt::print(stderr, "{}", formatOverview(registry));
    return kExitInvalidInput;
  }
  if (arguments.size() == 2 && arguments[0] == "help") arguments = {arguments[1], "--help"};
  const std::string name = arguments.front();
  if (name == "--help" || name == "-h" || name == "help") {
    fmt::print("{}", formatOverview(registry));
    return kExitSuccess;
  }
  if (name == "--version") {
    fmt::print("turf {}\n", registry.version);
    return kExitSuccess;
  }
  const std::unique_ptr<Subcommand> command = findCommand(registry, name);
  programName += " " + name;
  Options options;
  command->declareOptions(options);
  const auto loadDefaults = [&] { return applyProjectFile(registry, name, options); };
  if (options.parseArguments({arguments.begin() + 1, arguments.end()}, loadDefaults)) return command->run();
  fmt::print("{}", options.formatHelp(name));
  return kExitSuccess;
}

}  // namespace

int dispatchCommand(const CommandRegistry& registry, std::vector<std::string> arguments) {
  std::string programName = "turf";
  try {
    const int status = runCommandLine(registry, std::move(arguments), programName);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write to stdout");
    }
    return status;
  } catch (const UsageError& error) {
    fmt::print(stderr, "{0}: {1}\nSee '{0} --help'.\n", programName, error.what());
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", programName, error.what());
  }
  return kExitInvalidInput;
}

}  // namespace turf
