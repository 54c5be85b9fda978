#include "arena/process/file_access_log.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace turf {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxFileCount = 200000;

// Kernel interfaces, machine configuration and the JVM's per-process counters change while a program does
// not.
bool isMachineState(std::string_view path) {
  constexpr std::array kPrefixes = {"/proc/",
                                    "/sys/",
                                    "/etc/",
                                    "/run/systemd/",
                                    "/dev/fd/",
                                    "/dev/std",
                                    "/usr/lib/locale/",
                                    "/usr/share/locale/",
                                    "/usr/share/zoneinfo/"};
  return std::ranges::any_of(kPrefixes, [&](const char* prefix) { return path.starts_with(prefix); }) ||
         path.contains("/hsperfdata_");
}

// Collapsing ".." lexically would be wrong after a symbolic link. Other links are kept, so that retargeting
// one changes the stamp.
std::string normalizePath(const std::string& text) {
  // Splitting a path into components would take much of the time for which the tracee waits.
  if (!text.contains("/.") && !text.contains("//")) return text;
  const fs::path path = text;
  if (!text.contains("/../")) return path.lexically_normal();
  std::error_code error;
  const fs::path directory = fs::weakly_canonical(path.parent_path(), error);
  return error ? path : directory / path.filename();
}

// Returns the interpreter in a script's "#!" line, which the kernel opens without a system call.
std::string readInterpreterPath(const fs::path& path) {
  constexpr size_t kMaxShebangBytes = 256;
  std::array<char, kMaxShebangBytes> buffer{};
  std::ifstream(path).read(buffer.data(), buffer.size() - 1);
  const std::string_view text = buffer.data();
  const size_t start = text.find_first_not_of("#! \t");
  if (!text.starts_with("#!") || start == std::string_view::npos || text[start] != '/') return {};
  return std::string(text.substr(start, text.find_first_of(" \t\n", start) - start));
}

}  // namespace

std::string getFileStamp(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return {};
  if (!S_ISREG(status.st_mode)) return kSpecialFileStamp;
  return fmt::format("{}:{}:{}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

void FileAccessLog::recordAccess(const std::string& path, AccessKind kind) {
  if (isMachineState(path)) return;
  std::string file = normalizePath(path);
  // Python reads either a module's source or its cached bytecode, depending on earlier runs.
  if (file.contains("/__pycache__/")) {
    if (kind != AccessKind::kRead) return;
    const std::string name = fs::path(file).filename();
    file = fs::path(file).parent_path().parent_path() / (name.substr(0, name.find('.')) + ".py");
  }
  const std::string stamp = getFileStamp(file);
  if (stamp == kSpecialFileStamp) return;

  std::unique_lock lock(mutex_);
  if (entries_.size() >= kMaxFileCount && !entries_.contains(file)) {
    lock.unlock();
    return markIncomplete(fmt::format("it accesses over {} files", kMaxFileCount));
  }
  Entry& entry = entries_.try_emplace(file, Entry{.stamp = stamp}).first->second;
  const bool isRead = kind != AccessKind::kLookup && kind != AccessKind::kWrite && !stamp.empty();
  const bool isFirstExecution = kind == AccessKind::kExecute && isRead && !entry.isRead;
  entry.isRead |= isRead;
  entry.isUpdatable |= kind == AccessKind::kUpdate;
  entry.isWritten |= kind == AccessKind::kWrite;
  if (isRead && !entry.stamp.empty() && entry.stamp != stamp) modifiedEntries_.emplace(file, &entry);
  lock.unlock();

  if (!isFirstExecution) return;
  if (const std::string interpreter = readInterpreterPath(file); !interpreter.empty())
    recordAccess(interpreter, AccessKind::kExecute);
}

void FileAccessLog::markIncomplete(const std::string& cause) {
  const std::scoped_lock lock(mutex_);
  if (incompleteCause_.empty()) incompleteCause_ = cause;
}

std::vector<InputFile> FileAccessLog::listInputs() const {
  const std::scoped_lock lock(mutex_);
  std::vector<InputFile> inputs;
  for (const auto& [path, entry] : entries_) {
    if (entry.isWritten || (entry.isUpdatable && getFileStamp(path) != entry.stamp)) continue;
    inputs.push_back({path, entry.stamp, entry.isRead});
  }
  return inputs;
}

std::string FileAccessLog::getIncompleteCause() const {
  const std::scoped_lock lock(mutex_);
  return incompleteCause_;
}

bool FileAccessLog::hasReadOwnOutput() const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(entries_, [](const auto& item) {
    return item.second.isRead && (item.second.isWritten || item.second.isUpdatable);
  });
}

std::string FileAccessLog::findModifiedInput() const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [path, entry] : modifiedEntries_) {
    if (!entry->isWritten && !entry->isUpdatable) return path;
  }
  return {};
}

}  // namespace turf
