#include "arena/players/build_cache.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <sys/file.h>

#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <fstream>
#include <optional>

#include "arena/players/digest.hpp"
#include "arena/process/environment.hpp"
#include "arena/process/file_access_log.hpp"
#include "arena/process/subprocess.hpp"
#include "arena/util/log.hpp"
#include "arena/util/output_file.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

fs::path getCacheDirectory() {
  for (const auto& [variable, subdirectory] : {std::pair{"TURF_CACHE", "versions"},
                                               {"XDG_CACHE_HOME", "turf/versions"},
                                               {"HOME", ".cache/turf/versions"}}) {
    const char* directory = std::getenv(variable);
    if (directory != nullptr && *directory != '\0')
      return fs::weakly_canonical(fs::absolute(fs::path(directory) / subdirectory));
  }
  throw std::runtime_error("no cache directory for git builds: set TURF_CACHE, XDG_CACHE_HOME or HOME");
}

std::string computeBuildDirectory(const GitExport& source, const std::string& buildCommand) {
  constexpr size_t kDirectoryNameLength = 20;
  std::vector<std::string> parts = {source.getContentId(), buildCommand};
  for (const auto& [name, value] : getSignificantEnvironment()) parts.insert(parts.end(), {name, value});
  return getCacheDirectory() / computeDigest(parts).substr(0, kDirectoryNameLength);
}

// The exclusive lock is held until the descriptor is closed. It serializes builds in one directory.
FileDescriptor acquireFileLock(const std::string& path) {
  constexpr mode_t kReadWrite = 0666;
  FileDescriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kReadWrite));
  if (!file.isOpen() || flock(file.get(), LOCK_EX) != 0) throwSystemError("cannot lock " + path);
  return file;
}

// A manifest has three NUL-terminated fields for each input: isRead as 0 or 1, the stamp and the path.
void writeManifest(const std::string& path, const std::vector<InputFile>& inputs) {
  std::string text;
  for (const InputFile& input : inputs)
    text += fmt::format("{1:d}{0}{2}{0}{3}{0}", '\0', input.isRead, input.stamp, input.path);
  writeOutputFile(path, FileKind::kOther, text);
}

// Returns nullopt if there is no manifest, or if an input outside `directory` has changed.
std::optional<std::vector<InputFile>> readValidManifest(const std::string& path,
                                                        const std::string& directory) {
  std::ifstream file(path);
  if (!file) return std::nullopt;
  std::vector<InputFile> inputs;
  InputFile input{};
  for (std::string isRead; std::getline(file, isRead, '\0') && std::getline(file, input.stamp, '\0') &&
                           std::getline(file, input.path, '\0');) {
    input.isRead = isRead == "1";
    inputs.push_back(input);
    if (input.path.starts_with(directory)) continue;
    // A directory that the build created has no stamp in the manifest.
    const std::string stamp = getFileStamp(input.path);
    if (stamp != input.stamp && stamp != kSpecialFileStamp) return std::nullopt;
  }
  return inputs;
}

// Matches the diagnostics of GCC, Clang, javac and rustc.
bool containsCompileError(const std::string& log) {
  return fnmatch("*[0-9]: error:*", log.c_str(), 0) == 0 ||
         fnmatch("*[0-9]: fatal error:*", log.c_str(), 0) == 0 || log.contains("error[E");
}

// Sets the failure fields of `build`.
std::shared_ptr<FileAccessLog> runBuild(const GitExport& source, const std::string& command,
                                        CachedBuild& build) {
  constexpr size_t kLogTailBytes = 2000;
  logInfo(fmt::format("building {} in {}", source.getName(), build.directory));
  fs::remove_all(build.directory);
  source.exportFiles(build.directory);
  auto accessLog = std::make_shared<FileAccessLog>();
  const CompletedProcess completed =
      runProcess({.arguments = {"sh", "-c", "exec 2>&1\n" + source.redirectPaths(command, build.directory)},
                  .directory = build.directory,
                  .accessLog = accessLog});
  const std::string& log = completed.stdoutText;
  writeOutputFile(build.directory + ".log", FileKind::kOther, log);
  if (completed.isSuccess()) return accessLog;
  build.hasCompileError = containsCompileError(log);
  build.failure = fmt::format("the build of {} {}. Tail of {}.log:\n{}", source.getName(),
                              completed.exitStatus.toString(), build.directory,
                              boost::trim_copy(log.substr(log.size() - std::min(log.size(), kLogTailBytes))));
  return accessLog;
}

}  // namespace

CachedBuild buildExport(const GitExport& source, const std::string& buildCommand) {
  CachedBuild build;
  build.directory = computeBuildDirectory(source, buildCommand);
  fs::create_directories(getCacheDirectory());
  const FileDescriptor lock = acquireFileLock(build.directory + ".lock");
  const std::string manifestPath = build.directory + "/.turf-inputs";
  std::optional<std::vector<InputFile>> inputs = readValidManifest(manifestPath, build.directory);
  if (!inputs) {
    const std::shared_ptr<FileAccessLog> accessLog = runBuild(source, buildCommand, build);
    inputs = accessLog->listInputs();
    // An empty trace means that tracing is unavailable, so the toolchain could change unnoticed.
    if (build.failure.empty() && !inputs->empty()) writeManifest(manifestPath, *inputs);
  }
  for (const InputFile& input : *inputs) {
    if (input.isRead) build.readFiles.push_back(input.path);
  }
  return build;
}

}  // namespace turf
