#include "arena/process/access_router.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace turf {
namespace {

// Returns a thread's process, a process's parent, or 0.
pid_t readOwnerId(pid_t threadId) {
  std::ifstream status(fmt::format("/proc/{}/status", threadId));
  for (std::string line; std::getline(status, line);) {
    if (!line.starts_with("Tgid:") && !line.starts_with("PPid:")) continue;
    const pid_t id = std::stoi(line.substr(line.find(':') + 1));
    if (id != threadId) return id;
  }
  return 0;
}

}  // namespace

void AccessRouter::handleExec(pid_t threadId, const std::vector<std::string>& arguments) {
  const auto descendant = std::ranges::find(descendantLogs_, arguments, &DescendantLog::arguments);
  if (descendant != descendantLogs_.end()) logsByThreadId_[threadId] = descendant->accessLog.get();
}

FileAccessLog& AccessRouter::findLog(pid_t threadId) {
  if (!hasDescendantLogs() || threadId <= 1 || threadId == getpid()) return *rootLog_;
  FileAccessLog*& log = logsByThreadId_[threadId];
  if (log == nullptr) log = &findLog(readOwnerId(threadId));
  return *log;
}

}  // namespace turf
