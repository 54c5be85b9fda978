#include "arena/players/snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <ranges>

#include "arena/players/digest.hpp"
#include "arena/players/snapshot_files.hpp"
#include "arena/process/command_line.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRootPlaceholder = "{snapshot}";

fs::path toAbsolutePath(const fs::path& directory, const fs::path& path) {
  const fs::path result = (directory / path).lexically_normal();
  return result.has_filename() ? result : result.parent_path();
}

bool isWithinAny(const fs::path& path, const PathSet& directories) {
  return std::ranges::any_of(directories,
                             [&](const fs::path& item) { return isWithinDirectory(path, item); });
}

// Returns the prefix of the runtime, such as a JDK or a virtual environment, if `program` is in its bin/.
// Version managers such as pyenv use shims/ instead.
std::optional<fs::path> findInstallationPrefix(const fs::path& program) {
  fs::path prefix = program.parent_path().parent_path();
  if (program.parent_path().filename() == "shims") return prefix;
  const auto hasEntry = [&](const char* name) { return access((prefix / name).c_str(), F_OK) == 0; };
  const bool isInstallation = program.parent_path().filename() == "bin" && hasEntry("lib") &&
                              std::ranges::any_of(std::array{"include", "pyvenv.cfg", "release"}, hasEntry);
  return isInstallation ? std::optional(prefix) : std::nullopt;
}

ProcessCommand getProcessCommand(const Bot& bot) {
  if (bot.identity) return bot.identity->getCommand();
  if (!bot.spec.starts_with('@')) return {splitCommandLine(bot.spec)};
  return {{fs::read_symlink("/proc/self/exe").replace_filename("turf-bot"), bot.spec}};
}

// Separates the bot's own files from installed software, and redirects its command line to their copies.
class SnapshotPlanner {
 public:
  SnapshotPlanner(ProcessCommand command, bool isBuiltin)
      : command_(std::move(command)), isBuiltin_(isBuiltin) {
    // Specs of git versions and league members have this form.
    std::vector<std::string>& arguments = command_.arguments;
    constexpr int kPrefixLength = 3;
    if (std::ssize(arguments) > kPrefixLength && arguments[0] == "env" && arguments[1] == "-C" &&
        !arguments[kPrefixLength].contains('=')) {
      command_.directory = fs::path(command_.directory) / arguments[2];
      arguments.erase(arguments.begin(), arguments.begin() + kPrefixLength);
    }
    workingDirectory_ = fs::canonical(fs::current_path() / command_.directory);
    BotIdentity identity(command_, "");
    const std::vector<std::string> readFiles = identity.listFiles();
    hasAnswered_ = identity.hasAnsweredProbe();
    findInstallations(readFiles);
    redirectArguments(readFiles);
    for (const std::string& file : readFiles) {
      if (isOwnFile(file)) sources_.tracedFiles.insert(file);
    }
  }

  PathSet selectFiles(const std::vector<std::string>& includedPaths) const {
    SnapshotSources sources = sources_;
    for (const std::string& path : includedPaths)
      sources.includedPaths.insert(toAbsolutePath(fs::current_path(), path));
    // The parameters of a built-in bot name all its files.
    if (isBuiltin_) sources.directories.clear();
    return selectSnapshotFiles(sources);
  }

  const fs::path& getWorkingDirectory() const { return workingDirectory_; }
  const std::vector<std::string>& getArguments() const { return arguments_; }

  void verifyCopy(const ProcessCommand& copyCommand, const fs::path& rootDirectory) const {
    BotIdentity copy(copyCommand, "");
    for (const std::string& file : copy.listFiles()) {
      if (isWithinDirectory(file, rootDirectory) || !isOwnFile(file)) continue;
      throw std::runtime_error(
          fmt::format("the copy of the bot still reads {}, so editing that file would change it; refer to "
                      "the file by a relative path, or pass its path as an argument",
                      file));
    }
    if (hasAnswered_ && !copy.hasAnsweredProbe())
      throw std::runtime_error("the copy of the bot crashes on its first turn; add its files with --include");
  }

  bool isOwnFile(const fs::path& path) const {
    constexpr std::array kInstalledPrefixes = {"/usr/", "/opt/", "/nix/", "/snap/", "/dev/", "/proc/"};
    const std::string text = path.string() + '/';
    if (isSystemFile(text) || isWithinAny(path, installations_)) return false;
    if (isWithinAny(path, sources_.directories)) return true;
    // Package managers install into hidden directories, such as ~/.local and ~/.nvm.
    return !text.contains("/site-packages/") && !text.contains("/.") &&
           std::ranges::none_of(kInstalledPrefixes, [&](const char* item) { return text.starts_with(item); });
  }

 private:
  void findInstallations(const std::vector<std::string>& readFiles) {
    for (const fs::path file : readFiles) {
      // An installed program without a script to run is the bot itself.
      const bool isBot = file.filename() == fs::path(command_.arguments.front()).filename() &&
                         (isBuiltin_ || command_.arguments.size() == 1);
      if (isBot) continue;
      std::error_code ignoredError;
      for (const fs::path& program : {file, fs::weakly_canonical(file, ignoredError)}) {
        const std::optional<fs::path> prefix = findInstallationPrefix(program);
        if (prefix && !isWithinDirectory(workingDirectory_, *prefix)) installations_.insert(*prefix);
      }
    }
  }

  void redirectArguments(const std::vector<std::string>& readFiles) {
    sources_.directories.insert(workingDirectory_);
    std::string program = command_.arguments.front();
    if (!program.contains('/')) {
      const auto file = std::ranges::find_if(readFiles, [&](const std::string& path) {
        return path.ends_with('/' + program) && access(path.c_str(), X_OK) == 0;
      });
      if (file != readFiles.end() && !isWithinAny(*file, installations_)) program = *file;
    }
    arguments_.push_back(program.contains('/') ? redirectPath(program) : program);
    for (const std::string& argument : command_.arguments | std::views::drop(1))
      arguments_.push_back(redirectArgument(argument));
  }

  // A path may be the entire argument, or a token in it, as in "--weights=net.bin" or "exec ./bot".
  std::string redirectArgument(const std::string& argument) {
    if (argument.empty() || access((workingDirectory_ / argument).c_str(), F_OK) == 0)
      return redirectPath(argument);
    const char* separators = isBuiltin_ ? "=," : "=:,;'\" ";
    std::string result;
    for (size_t begin = 0; begin < argument.size();) {
      const size_t end = std::min(argument.find_first_of(separators, begin), argument.size());
      const std::string token = argument.substr(begin, end - begin);
      result += redirectPath(isBuiltin_ ? boost::trim_copy(token) : token) + argument.substr(end, 1);
      begin = end + 1;
    }
    return result;
  }

  // Returns `text` unchanged if it is not the path of an existing file or directory.
  std::string redirectPath(const std::string& text) {
    const fs::path path = toAbsolutePath(workingDirectory_, text);
    std::error_code ignoredError;
    const bool isDirectory = fs::is_directory(path, ignoredError);
    const bool isFile = fs::is_regular_file(path, ignoredError);
    if (text.empty() || path == "/" || (isBuiltin_ && isDirectory) || (!isDirectory && !isFile)) return text;
    if (isSystemFile(path.string() + '/') || isWithinAny(path, installations_)) return path;
    sources_.argumentPaths.insert(path);
    sources_.directories.insert(isDirectory ? path : path.parent_path());
    // In process, a built-in bot has turf's working directory.
    return text.starts_with('/') || isBuiltin_ ? kRootPlaceholder + path.string() : text;
  }

  ProcessCommand command_;
  bool isBuiltin_;
  bool hasAnswered_ = false;
  fs::path workingDirectory_;
  PathSet installations_;
  SnapshotSources sources_;
  std::vector<std::string> arguments_;
};

// Returns the path of the copy. Python and Node.js locate modules from the target of a linked script, so a
// link to another copied file stays a link.
fs::path copyIntoSnapshot(const fs::path& file, const PathSet& files, const fs::path& rootDirectory) {
  fs::path copy = rootDirectory / file.relative_path();
  fs::create_directories(copy.parent_path());
  if (fs::is_symlink(file) && files.contains(fs::canonical(file))) {
    fs::create_symlink(fs::canonical(file).lexically_relative(file.parent_path()), copy);
  } else {
    fs::copy_file(file, copy);
    // Otherwise a wrapper that runs make would rebuild the bot.
    fs::last_write_time(copy, fs::last_write_time(file));
  }
  return copy;
}

ProcessCommand expandCommand(const Snapshot& snapshot) {
  ProcessCommand command{splitCommandLine(snapshot.command), snapshot.workingDirectory};
  boost::replace_all(command.directory, kRootPlaceholder, snapshot.rootDirectory);
  for (std::string& argument : command.arguments)
    boost::replace_all(argument, kRootPlaceholder, snapshot.rootDirectory);
  return command;
}

}  // namespace

Snapshot createSnapshot(const std::string& name, const Bot& bot, const std::string& rootDirectory,
                        const std::vector<std::string>& includedPaths) {
  const bool isBuiltin = bot.spec.starts_with('@');
  const SnapshotPlanner planner(getProcessCommand(bot), isBuiltin);
  Snapshot snapshot{rootDirectory, kRootPlaceholder + planner.getWorkingDirectory().string(),
                    joinShellArguments(planner.getArguments()), "",
                    isBuiltin ? computeBuiltinDigest("") : ""};
  const ProcessCommand command = expandCommand(snapshot);
  const PathSet files = planner.selectFiles(includedPaths);
  fs::create_directories(command.directory);
  std::vector<std::string> digestParts = {name, snapshot.command};
  for (const fs::path& file : files) {
    const fs::path copy = copyIntoSnapshot(file, files, rootDirectory);
    digestParts.push_back(file.lexically_relative(planner.getWorkingDirectory()));
    if (!fs::is_symlink(copy)) digestParts.push_back(computeFileDigest(copy));
  }
  snapshot.digest = computeDigest(digestParts);
  planner.verifyCopy(command, rootDirectory);
  return snapshot;
}

Bot createSnapshotBot(const std::string& name, const Snapshot& snapshot) {
  const ProcessCommand command = expandCommand(snapshot);
  if (!fs::is_directory(command.directory)) {
    throw std::runtime_error(
        fmt::format("the snapshot of {0} is missing from {1}; restore it, or run `turf "
                    "retire {0}`",
                    name, snapshot.rootDirectory));
  }
  Bot bot = snapshot.builtinDigest == computeBuiltinDigest("")
                ? resolveBot(command.arguments.back())
                : createProcessBot(fmt::format("env -C {} {}", quoteShellArgument(command.directory),
                                               joinShellArguments(command.arguments)),
                                   command);
  bot.name = name;
  bot.computeDigest = [digest = snapshot.digest] { return digest; };
  bot.identity = nullptr;
  return bot;
}

}  // namespace turf
