// Exports the files of one git version. Uses a temporary index and object directory, so the repository is not
// modified.
#pragma once

#include <list>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "arena/process/subprocess.hpp"
#include "arena/util/temporary_directory.hpp"

namespace turf {

// The revision is an ancestor of an existing commit, but the history is too short to have it.
struct BeforeRootCommitError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class GitExport {
 public:
  // `version` is any commit-ish, or kWorkingTree. Throws BeforeRootCommitError or std::runtime_error.
  GitExport(const std::string& repository, const std::string& version);

  // For example "HEAD~1 (1c921b4)".
  const std::string& getName() const { return name_; }
  // The tree hash, followed by those of submodules. Equal for versions with identical files.
  const std::string& getContentId() const { return contentId_; }
  const std::string& getRootDirectory() const { return rootDirectory_; }
  // Relative to the root directory, including the files of submodules.
  std::set<std::string> listFiles() const;
  void exportFiles(const std::string& directory) const;
  // Replaces each absolute path of the repository in `command`, however it is spelled, by `directory`.
  std::string redirectPaths(const std::string& command, const std::string& directory) const;

 private:
  CompletedProcess tryRunGit(std::vector<std::string> arguments) const;
  std::optional<std::string> resolveCommit(const std::string& revision) const;
  [[noreturn]] void throwUnknownRevision(const std::string& revision) const;
  bool isRootDirectory(std::string spelling) const;
  std::string runGit(std::vector<std::string> arguments) const;
  std::string resolveGitPath(const std::string& name) const;
  void stageWorkingTree(const std::string& indexPath) const;
  void addSubmodules(bool useWorkingTree);

  std::string rootDirectory_;
  TemporaryDirectory temporaryDirectory_;
  std::map<std::string, std::string> environment_;
  std::string name_;
  std::string contentId_;
  std::string pathInParent_;
  std::list<GitExport> submodules_;
};

}  // namespace turf
