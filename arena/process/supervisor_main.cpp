#include "arena/process/supervisor_main.hpp"

#include <dirent.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#include "arena/process/file_tracer.hpp"
#include "arena/process/supervisor_protocol.hpp"

namespace turf {
namespace {

using ReportKind = SupervisorReport::Kind;

constexpr int kSocket = STDIN_FILENO;

// Runs in the parent's address space between vfork and exec, so it only makes system calls. Returns only on
// failure.
void execChild(const char* directory, char** argv, const std::vector<FileDescriptor>& streams) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const sigset_t noSignals = {};
  sigprocmask(SIG_SETMASK, &noSignals, nullptr);
  for (int stream = 0; stream < std::ssize(streams); ++stream) dup2(streams[stream].get(), stream);
  if (chdir(directory) == 0) execvp(argv[0], argv);
}

// Uses vfork, because posix_spawn cannot set the parent-death signal and fork copies page tables.
pid_t spawnChild(const char* directory, char** argv, const std::vector<FileDescriptor>& streams,
                 volatile int& spawnErrno) {
  const pid_t pid = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (pid == 0) {
    execChild(directory, argv, streams);
    spawnErrno = errno;
    _exit(EXIT_FAILURE);
  }
  if (pid < 0) spawnErrno = errno;
  return pid;
}

// Returns the child's PID, or -1 if vfork failed. Exits if turf has closed the socket.
pid_t serveSpawnRequest() {
  SpawnRequest request = {};
  std::vector<FileDescriptor> streams;
  if (!receiveMessage(kSocket, request, &streams)) _exit(EXIT_SUCCESS);
  std::string text(request.byteCount, '\0');
  if (!receiveBytes(kSocket, std::as_writable_bytes(std::span(text)))) _exit(EXIT_SUCCESS);
  std::vector<char*> strings;
  for (size_t offset = 0; offset < text.size(); offset += std::strlen(&text[offset]) + 1)
    strings.push_back(&text[offset]);
  const auto environmentIndex = static_cast<ptrdiff_t>(request.argumentCount) + 2;
  strings.insert(strings.begin() + environmentIndex - 1, nullptr);
  strings.push_back(nullptr);

  // execvp takes both PATH and the child's environment from `environ`.
  char** const ownEnvironment = std::exchange(environ, &strings[environmentIndex]);
  volatile int spawnErrno = 0;
  const pid_t pid = spawnChild(strings[0], &strings[1], streams, spawnErrno);
  environ = ownEnvironment;
  streams.clear();
  sendMessage(kSocket, SupervisorReport{ReportKind::kSpawned, pid, spawnErrno});
  return pid;
}

// Reaps orphans, and reports the exit of `leader` without reaping it, so that its PID is not reused.
// Returns whether it has exited.
bool reapExitedChildren(pid_t leader) {
  while (true) {
    siginfo_t info = {};
    if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return false;
    if (info.si_pid == leader) {
      sendMessage(kSocket, SupervisorReport{ReportKind::kExited, info.si_status, info.si_code});
      return true;
    }
    waitpid(info.si_pid, nullptr, 0);
  }
}

void waitForStopRequest(pid_t leader, int childSignals) {
  std::array<pollfd, 2> descriptors = {{{kSocket, POLLIN, 0}, {childSignals, POLLIN, 0}}};
  while (poll(descriptors.data(), descriptors.size(), -1) < 0 || descriptors[0].revents == 0) {
    signalfd_siginfo signalInfo = {};
    if (read(childSignals, &signalInfo, sizeof signalInfo) > 0 && reapExitedChildren(leader)) break;
  }
  StopRequest request;
  receiveMessage(kSocket, request);
}

// Opens no file, since the filter fails such calls once turf has died. Returns the number of children killed.
int killChildren(DIR* procDirectory) {
  int killedCount = 0;
  rewinddir(procDirectory);
  while (const dirent* entry = readdir(procDirectory)) {
    constexpr int kDecimal = 10;
    const auto pid = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, kDecimal));
    siginfo_t info = {};
    const bool isChild = pid > 0 && waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
    if (isChild && kill(pid, SIGKILL) == 0) ++killedCount;
  }
  return killedCount;
}

void killDescendants(pid_t leader, DIR* procDirectory) {
  // The leader may have left its process group.
  for (const pid_t target : {-leader, leader}) kill(target, SIGKILL);
  for (const pid_t target : {leader, -leader}) {
    while (waitpid(target, nullptr, 0) > 0) {
    }
  }
  // The rest are reparented to this subreaper, one generation at a time.
  while (procDirectory != nullptr && waitpid(-1, nullptr, WNOHANG) >= 0) {
    const int killedCount = killChildren(procDirectory);
    if (killedCount == 0) return;
    for (int index = 0; index < killedCount; ++index) waitpid(-1, nullptr, 0);
  }
}

}  // namespace

void runSupervisor(int socket, bool isTraced) {
  // In its own process group and with signals blocked, it survives whatever ends turf.
  setpgid(0, 0);
  sigset_t signals = {};
  sigfillset(&signals);
  sigprocmask(SIG_SETMASK, &signals, nullptr);
  for (const int signal : {SIGPIPE, SIGCHLD, SIGXFSZ}) std::signal(signal, SIG_DFL);
  prctl(PR_SET_NAME, "bot-supervisor");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // With descriptors 0 to 2 taken, a received stream cannot be overwritten by the dup2 of another.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(socket, stream);
  closefrom(STDERR_FILENO + 1);

  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  const int childSignals = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
  DIR* const procDirectory = opendir("/proc");
  FileDescriptor listener = isTraced ? installTracingFilter() : FileDescriptor();
  const int listenerNumber = listener.get();
  sendMessage(kSocket, SupervisorReport{ReportKind::kReady},
              std::span(&listenerNumber, listener.isOpen() ? 1 : 0));
  listener.close();

  while (true) {
    const pid_t leader = serveSpawnRequest();
    waitForStopRequest(leader, childSignals);
    if (leader > 0) killDescendants(leader, procDirectory);
    sendMessage(kSocket, SupervisorReport{ReportKind::kStopped});
  }
}

}  // namespace turf
