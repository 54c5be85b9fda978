// A subprocess whose descendants all end with it, also when turf is killed.
#pragma once

#include <sys/types.h>

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "arena/process/access_router.hpp"
#include "arena/util/file_descriptor.hpp"

namespace turf {

class Supervisor;

struct ProcessCommand {
  std::vector<std::string> arguments;
  std::string directory = {};                           // working directory; empty to inherit it
  std::map<std::string, std::string> environment = {};  // overrides of inherited variables
  std::shared_ptr<FileAccessLog> accessLog = {};   // if set, records the files that the process tree uses
  std::vector<DescendantLog> descendantLogs = {};  // the parts of that tree that have their own logs
};

struct SpawnError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ExitStatus {
  bool isSignaled;
  int code;  // the exit code, or the signal number if isSignaled

  std::string toString() const;
};

class Subprocess {
 public:
  // `streams` are the descriptors for its stdin, stdout and stderr. Throws SpawnError.
  Subprocess(const ProcessCommand& command, std::array<int, 3> streams);
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess();

  pid_t getPid() const { return pid_; }
  // The ancestor of exactly this process and its descendants.
  pid_t getSupervisorPid() const;
  // The thread of turf that a traced system call waits for, or 0.
  pid_t getTracerThreadId() const;
  // Returns nullopt while the process is running.
  std::optional<ExitStatus> pollExitStatus() const;
  ExitStatus waitForExit() const;

 private:
  void killProcessTree();

  std::shared_ptr<FileAccessLog> accessLog_;
  std::unique_ptr<Supervisor> supervisor_;
  pid_t pid_ = 0;
  mutable std::optional<ExitStatus> exitStatus_;
};

struct CompletedProcess {
  ExitStatus exitStatus;
  std::string stdoutText;
  std::string stderrText;

  bool isSuccess() const { return !exitStatus.isSignaled && exitStatus.code == 0; }
};

// Runs `command` to completion with stdin from /dev/null, and captures its output. Throws SpawnError.
CompletedProcess runProcess(const ProcessCommand& command);

}  // namespace turf
