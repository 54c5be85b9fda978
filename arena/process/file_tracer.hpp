// Traces the file accesses of a process tree with a seccomp filter and user notification, without privileges.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <thread>

#include "arena/process/access_router.hpp"
#include "arena/util/file_descriptor.hpp"

namespace turf {

// Installs the filter in the calling process and its future descendants, and returns the listener. That is
// closed if the kernel or a container does not allow it.
FileDescriptor installTracingFilter();

// Serves a listener on its own thread. A traced system call blocks until it has been recorded.
class FileTracer {
 public:
  explicit FileTracer(FileDescriptor listener);
  ~FileTracer();

  // Directs accesses to `router`, or discards them if it is nullopt. The previous logs are not used after
  // this call.
  void setRouter(std::optional<AccessRouter> router);
  pid_t getThreadId() const { return threadId_; }

 private:
  void serveNotifications();

  FileDescriptor listener_;
  Pipe stopPipe_ = openPipe();
  std::mutex mutex_;
  std::optional<AccessRouter> router_;
  std::atomic<pid_t> threadId_ = 0;
  std::jthread thread_;
};

}  // namespace turf
