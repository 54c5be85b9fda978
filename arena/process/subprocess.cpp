#include "arena/process/subprocess.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <filesystem>

#include "arena/process/supervisor.hpp"
#include "arena/text/strings.hpp"

namespace turf {
namespace {

// Returns the strings that follow a SpawnRequest.
std::string serializeCommand(const ProcessCommand& command) {
  std::string text;
  const auto appendString = [&text](std::string_view value) {
    text.append(value.substr(0, value.find('\0'))).push_back('\0');
  };
  appendString((std::filesystem::current_path() / command.directory).native());
  for (const std::string& argument : command.arguments) appendString(argument);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!command.environment.contains(std::string(*entry, std::strcspn(*entry, "=")))) appendString(*entry);
  }
  for (const auto& [name, value] : command.environment) appendString(fmt::format("{}={}", name, value));
  return text;
}

std::string readFileContent(const FileDescriptor& file) {
  std::string content(lseek(file.get(), 0, SEEK_END), '\0');
  if (pread(file.get(), content.data(), content.size(), 0) < 0)
    throwSystemError("cannot read subprocess output");
  return content;
}

}  // namespace

std::string ExitStatus::toString() const {
  return isSignaled ? fmt::format("was killed by signal {} ({})", code, strsignal(code))
                    : fmt::format("exited with status {}", code);
}

Subprocess::Subprocess(const ProcessCommand& command, std::array<int, 3> streams)
    : accessLog_(command.accessLog), supervisor_(Supervisor::acquireFromPool(accessLog_ != nullptr)) {
  const std::string text = serializeCommand(command);
  if (FileTracer* tracer = supervisor_->getTracer()) {
    tracer->setRouter(AccessRouter(*accessLog_, command.descendantLogs));
  } else if (accessLog_) {
    accessLog_->markIncomplete("seccomp user notification is unavailable");
  }
  const int socket = supervisor_->getSocket();
  SupervisorReport report = {};
  if (!sendMessage(socket, SpawnRequest{command.arguments.size(), text.size()}, streams) ||
      !sendBytes(socket, std::as_bytes(std::span(text))) || !receiveMessage(socket, report)) {
    throwSystemError("cannot reach a supervisor process");
  }
  pid_ = report.value;
  const int spawnErrno = report.detail;
  if (spawnErrno == 0) return;
  killProcessTree();
  const std::string& program = command.arguments.front();
  const bool existsInWorkingDirectory =
      program.find('/') == std::string::npos && access(program.c_str(), F_OK) == 0;
  throw SpawnError(fmt::format("cannot start {}: {}{}", truncateForDisplay(program),
                               std::strerror(spawnErrno),
                               existsInWorkingDirectory ? "; did you mean ./" + program + "?" : ""));
}

Subprocess::~Subprocess() { killProcessTree(); }

void Subprocess::killProcessTree() {
  SupervisorReport report = {};
  bool isConnected = sendMessage(supervisor_->getSocket(), StopRequest());
  while (isConnected && report.kind != SupervisorReport::Kind::kStopped)
    isConnected = receiveMessage(supervisor_->getSocket(), report);
  if (FileTracer* tracer = supervisor_->getTracer()) tracer->setRouter(std::nullopt);
  if (isConnected) Supervisor::releaseToPool(std::move(supervisor_));
}

pid_t Subprocess::getSupervisorPid() const { return supervisor_->getPid(); }

pid_t Subprocess::getTracerThreadId() const {
  const FileTracer* tracer = supervisor_->getTracer();
  return tracer == nullptr ? 0 : tracer->getThreadId();
}

std::optional<ExitStatus> Subprocess::pollExitStatus() const {
  pollfd socket = {supervisor_->getSocket(), POLLIN, 0};
  return poll(&socket, 1, 0) > 0 ? waitForExit() : exitStatus_;
}

ExitStatus Subprocess::waitForExit() const {
  if (exitStatus_) return *exitStatus_;
  SupervisorReport report = {};
  // The death of the supervisor sends SIGKILL to the process.
  return exitStatus_.emplace(receiveMessage(supervisor_->getSocket(), report)
                                 ? ExitStatus{report.detail != CLD_EXITED, report.value}
                                 : ExitStatus{true, SIGKILL});
}

CompletedProcess runProcess(const ProcessCommand& command) {
  // Unlike a pipe, a memfd never blocks the writer, and a daemon that keeps it open does not block the
  // reader.
  const FileDescriptor stdinFile(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const FileDescriptor stdoutFile(memfd_create("output", MFD_CLOEXEC));
  const FileDescriptor stderrFile(memfd_create("errors", MFD_CLOEXEC));
  if (!stdinFile.isOpen() || !stdoutFile.isOpen() || !stderrFile.isOpen())
    throwSystemError("cannot capture output");
  const ExitStatus exitStatus =
      Subprocess(command, {stdinFile.get(), stdoutFile.get(), stderrFile.get()}).waitForExit();
  return {exitStatus, readFileContent(stdoutFile), readFileContent(stderrFile)};
}

}  // namespace turf
