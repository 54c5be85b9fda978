// Splits the file accesses of one process tree between several logs, such as a referee's and its bots'.
#pragma once

#include <sys/types.h>

#include <map>
#include <memory>

#include "arena/process/file_access_log.hpp"

namespace turf {

// Receives the accesses of a descendant that executes `arguments`, and those of its own descendants.
struct DescendantLog {
  std::vector<std::string> arguments;
  std::shared_ptr<FileAccessLog> accessLog;
};

class AccessRouter {
 public:
  AccessRouter(FileAccessLog& rootLog, std::vector<DescendantLog> descendantLogs)
      : rootLog_(&rootLog), descendantLogs_(std::move(descendantLogs)) {}

  bool hasDescendantLogs() const { return !descendantLogs_.empty(); }
  void handleExec(pid_t threadId, const std::vector<std::string>& arguments);
  FileAccessLog& findLog(pid_t threadId);

 private:
  FileAccessLog* rootLog_;
  std::vector<DescendantLog> descendantLogs_;
  std::map<pid_t, FileAccessLog*> logsByThreadId_;
};

}  // namespace turf
