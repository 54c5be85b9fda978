// A helper process that spawns one subprocess at a time and ends all of its descendants.
//
// The supervisor is a child subreaper, so a descendant stays below it even after setsid or a double fork. It
// kills them all on request, and when its socket closes because turf died. Supervisors are pooled, so a game
// pays for neither a fork of turf nor the installation of a seccomp filter.
#pragma once

#include <memory>
#include <optional>

#include "arena/process/file_tracer.hpp"
#include "arena/process/supervisor_protocol.hpp"

namespace turf {

class Supervisor {
 public:
  explicit Supervisor(bool isTraced);
  ~Supervisor();

  // Both are thread-safe. A released supervisor must be idle.
  static std::unique_ptr<Supervisor> acquireFromPool(bool isTraced);
  static void releaseToPool(std::unique_ptr<Supervisor> supervisor);

  pid_t getPid() const { return pid_; }
  int getSocket() const { return socket_.get(); }
  // Returns null if tracing was not requested or is unavailable.
  FileTracer* getTracer() { return tracer_ ? &*tracer_ : nullptr; }

 private:
  bool isTraced_;
  pid_t pid_;
  FileDescriptor socket_;
  std::optional<FileTracer> tracer_;
};

}  // namespace turf
