#include "arena/players/git_export.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/trim.hpp>
#include <climits>
#include <ranges>

#include "arena/players/git_version.hpp"
#include "arena/text/strings.hpp"

namespace turf {

namespace fs = std::filesystem;

GitExport::GitExport(const std::string& repository, const std::string& version) : rootDirectory_(repository) {
  rootDirectory_ = runGit({"rev-parse", "--show-toplevel"});
  const std::string indexPath = resolveGitPath("index");
  const std::string objectsPath = resolveGitPath("objects");
  environment_ = {{"GIT_INDEX_FILE", temporaryDirectory_ / "index"},
                  {"GIT_OBJECT_DIRECTORY", temporaryDirectory_.getPath()},
                  {"GIT_ALTERNATE_OBJECT_DIRECTORIES", objectsPath}};
  if (version == kWorkingTree) {
    name_ = "working tree";
    stageWorkingTree(indexPath);
  } else {
    const std::optional<std::string> commit = resolveCommit(version);
    if (!commit) throwUnknownRevision(version);
    name_ = version.starts_with(*commit) ? *commit : fmt::format("{} ({})", version, *commit);
    runGit({"read-tree", *commit});
  }
  contentId_ = runGit({"write-tree"});
  addSubmodules(version == kWorkingTree);
}

std::optional<std::string> GitExport::resolveCommit(const std::string& revision) const {
  const CompletedProcess completed =
      tryRunGit({"rev-parse", "--verify", "--short", "--end-of-options", revision + "^{commit}"});
  return completed.isSuccess() ? std::optional(boost::trim_copy(completed.stdoutText)) : std::nullopt;
}

void GitExport::throwUnknownRevision(const std::string& revision) const {
  const std::string message =
      fmt::format("unknown git revision '{}' in {}", truncateForDisplay(revision), rootDirectory_);
  if (runGit({"rev-parse", "--is-shallow-repository"}) == "true")
    throw std::runtime_error(message + ", which is a shallow clone");
  // Only first parents count: "HEAD^2" of a commit that is no merge is a mistake.
  const size_t suffixIndex = std::min(revision.find_first_of("~^"), revision.size());
  const std::string suffix = revision.substr(suffixIndex);
  const bool isFirstParentChain =
      !suffix.empty() && (suffix.find_first_not_of("~0123456789") == std::string::npos ||
                          suffix.find_first_not_of("~^") == std::string::npos || suffix == "^1");
  if (isFirstParentChain && resolveCommit(revision.substr(0, suffixIndex)))
    throw BeforeRootCommitError(message + ": it is before the root commit");
  throw std::runtime_error(message);
}

void GitExport::stageWorkingTree(const std::string& indexPath) const {
  // Start from the repository's index, which lists files that are tracked despite being ignored.
  if (fs::exists(indexPath)) {
    fs::copy_file(indexPath, temporaryDirectory_ / "index");
    // Git compares the index's mtime with a file's to detect an edit that preserved its size ("racy git").
    fs::last_write_time(temporaryDirectory_ / "index", fs::last_write_time(indexPath));
  }
  runGit({"add", "--all"});
}

void GitExport::addSubmodules(bool useWorkingTree) {
  constexpr std::string_view kSubmoduleMode = "160000 ";
  const std::string entries = runGit({"ls-files", "--stage", "-z"});
  for (const auto field : std::views::split(entries, '\0')) {
    const std::string_view entry(field);
    if (!entry.starts_with(kSubmoduleMode)) continue;
    const std::string path(entry.substr(entry.find('\t') + 1));
    if (!fs::exists(fs::path(rootDirectory_) / path / ".git")) continue;
    const std::string commit(
        entry.substr(kSubmoduleMode.size(), entry.find(' ', kSubmoduleMode.size()) - kSubmoduleMode.size()));
    GitExport& submodule =
        submodules_.emplace_back(fs::path(rootDirectory_) / path, useWorkingTree ? kWorkingTree : commit);
    submodule.pathInParent_ = path;
    contentId_ += " " + submodule.getContentId();
  }
}

std::set<std::string> GitExport::listFiles() const {
  std::set<std::string> files;
  const std::string paths = runGit({"ls-files", "-z"});
  for (const auto path : std::views::split(paths, '\0')) {
    if (!path.empty()) files.emplace(std::string_view(path));
  }
  for (const GitExport& submodule : submodules_) {
    for (const std::string& path : submodule.listFiles()) files.insert(submodule.pathInParent_ + "/" + path);
  }
  return files;
}

bool GitExport::isRootDirectory(std::string spelling) const {
  const char* homeDirectory = std::getenv("HOME");
  for (const std::string_view prefix : {"~", "$HOME", "${HOME}"}) {
    if (homeDirectory != nullptr && spelling.starts_with(prefix))
      spelling.replace(0, prefix.size(), homeDirectory);
  }
  std::erase(spelling, '\\');
  std::error_code ignoredError;
  return spelling.starts_with('/') && fs::equivalent(spelling, rootDirectory_, ignoredError);
}

std::string GitExport::redirectPaths(const std::string& command, const std::string& directory) const {
  constexpr std::string_view kDelimiters = " \t\n'\"=:;,&|()<>";
  const auto isBoundary = [&](size_t index) {
    return index >= command.size() || kDelimiters.contains(command[index]);
  };
  // Returns the end of the repository's path if one starts at `start`, and otherwise `start`.
  const auto findRootEnd = [&](size_t start) {
    for (size_t end = start + 1; end <= std::min<size_t>(command.size(), start + PATH_MAX); ++end) {
      if ((!isBoundary(end) && command[end] != '/') || !isRootDirectory(command.substr(start, end - start)))
        continue;
      // A Python virtual environment is a toolchain, which no export contains.
      const std::string subdirectory = command.substr(end, command.find('/', end + 1) - end);
      std::error_code ignoredError;
      return fs::exists(rootDirectory_ + subdirectory + "/pyvenv.cfg", ignoredError) ? start : end;
    }
    return start;
  };
  std::string result;
  for (size_t index = 0; index < command.size();) {
    // The path may follow a one-letter option, as in -I/path.
    const bool canStartPath = std::string_view("/~$").contains(command[index]) &&
                              (isBoundary(index - 1) || (index >= 2 && command[index - 2] == '-'));
    const size_t end = canStartPath ? findRootEnd(index) : index;
    result += end == index ? command.substr(index, 1) : directory;
    index = std::max(end, index + 1);
  }
  return result;
}

void GitExport::exportFiles(const std::string& directory) const {
  fs::create_directories(directory);
  runGit({"checkout-index", "--all", "--ignore-skip-worktree-bits", "--prefix=" + directory + "/"});
  for (const GitExport& submodule : submodules_)
    submodule.exportFiles(directory + "/" + submodule.pathInParent_);
}

std::string GitExport::resolveGitPath(const std::string& name) const {
  return runGit({"rev-parse", "--path-format=absolute", "--git-path", name});
}

CompletedProcess GitExport::tryRunGit(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"git", "-C", rootDirectory_, "-c", "core.splitIndex=false"});
  return runProcess({.arguments = arguments, .environment = environment_});
}

std::string GitExport::runGit(std::vector<std::string> arguments) const {
  const CompletedProcess completed = tryRunGit(std::move(arguments));
  if (!completed.isSuccess()) throw std::runtime_error("git: " + boost::trim_copy(completed.stderrText));
  return boost::trim_copy(completed.stdoutText);
}

}  // namespace turf
