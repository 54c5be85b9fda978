#include "arena/process/file_tracer.hpp"

#include <fmt/core.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <optional>

namespace turf {
namespace {

#ifdef __aarch64__
constexpr uint32_t kNativeArchitecture = AUDIT_ARCH_AARCH64;
#else
constexpr uint32_t kNativeArchitecture = AUDIT_ARCH_X86_64;
#endif

// Linux 6.6's SECCOMP_IOCTL_NOTIF_SET_FLAGS and SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP, which Debian 12's headers
// lack. They make the tracee and the tracer wake each other on the same CPU.
constexpr unsigned long kSetListenerFlags = SECCOMP_IOW(4, __u64);
constexpr unsigned long kSynchronousWakeUp = 1;

constexpr int kNoArgument = -1;

// The last three members are argument indices.
struct TracedCall {
  int number;
  AccessKind kind;  // for an open, refined by its flags
  int directoryIndex;
  int pathIndex;
  int flagsIndex = kNoArgument;
};

constexpr auto kTracedCalls = std::to_array<TracedCall>({
    {SYS_openat, AccessKind::kRead, 0, 1, 2},
    {SYS_openat2, AccessKind::kRead, 0, 1, 2},
    {SYS_execve, AccessKind::kExecute, kNoArgument, 0},
    {SYS_execveat, AccessKind::kExecute, 0, 1},
    {SYS_newfstatat, AccessKind::kLookup, 0, 1, 3},
    {SYS_statx, AccessKind::kLookup, 0, 1, 2},
    {SYS_faccessat, AccessKind::kLookup, 0, 1},
    {SYS_faccessat2, AccessKind::kLookup, 0, 1},
    {SYS_renameat, AccessKind::kWrite, 2, 3},
    {SYS_renameat2, AccessKind::kWrite, 2, 3},
#ifdef SYS_open
    {SYS_open, AccessKind::kRead, kNoArgument, 0, 1},
    {SYS_creat, AccessKind::kWrite, kNoArgument, 0},
    {SYS_stat, AccessKind::kLookup, kNoArgument, 0},
    {SYS_lstat, AccessKind::kLookup, kNoArgument, 0},
    {SYS_access, AccessKind::kLookup, kNoArgument, 0},
    {SYS_rename, AccessKind::kWrite, kNoArgument, 1},
#endif
});

std::vector<sock_filter> buildFilterProgram() {
  const auto createLoad = [](size_t offset) {
    return sock_filter BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<uint32_t>(offset));
  };
  const auto createReturn = [](uint32_t action) { return sock_filter BPF_STMT(BPF_RET | BPF_K, action); };
  const sock_filter notify = createReturn(SECCOMP_RET_USER_NOTIF);
  const sock_filter allow = createReturn(SECCOMP_RET_ALLOW);
  std::vector<sock_filter> program = {createLoad(offsetof(seccomp_data, arch)),
                                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kNativeArchitecture, 1, 0), notify,
                                      createLoad(offsetof(seccomp_data, nr))};
  const auto addCase = [&](uint32_t number, const std::vector<sock_filter>& body) {
    program.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, static_cast<uint8_t>(body.size())));
    program.insert(program.end(), body.begin(), body.end());
  };
  for (const TracedCall& call : kTracedCalls) {
    if (call.kind == AccessKind::kLookup && call.flagsIndex != kNoArgument) {
      // AT_EMPTY_PATH is how the C library implements fstat, which names no file.
      addCase(call.number, {createLoad(offsetof(seccomp_data, args) + call.flagsIndex * sizeof(uint64_t)),
                            BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, AT_EMPTY_PATH, 0, 1), allow, notify});
    } else {
      addCase(call.number, {notify});
    }
  }
  addCase(SYS_connect, {notify});
  // io_uring opens files without a system call. Runtimes fall back to system calls where it is missing.
  addCase(SYS_io_uring_setup, {createReturn(SECCOMP_RET_ERRNO | ENOSYS)});
  program.push_back(allow);
  return program;
}

// Returns false if nothing is readable. The read stops at the first unmapped page.
template <class Value>
bool readTraceeMemory(pid_t threadId, uint64_t address, Value& value) {
  const iovec local = {&value, sizeof value};
  const iovec remote = {reinterpret_cast<void*>(address), sizeof value};  // NOLINT(performance-no-int-to-ptr)
  return process_vm_readv(threadId, &local, 1, &remote, 1, 0) > 0;
}

// Returns nullopt if the tracee cannot be inspected, and an empty string if the call names no file.
std::optional<std::string> readAbsolutePath(const seccomp_notif& request, const TracedCall& call) {
  std::array<char, PATH_MAX> buffer{};
  if (!readTraceeMemory(request.pid, request.data.args[call.pathIndex], buffer))
    return errno == EFAULT ? std::optional(std::string()) : std::nullopt;
  buffer.back() = '\0';
  std::string path = buffer.data();
  if (path.empty() || path.starts_with('/')) return path;
  const int descriptor = call.directoryIndex == kNoArgument
                             ? AT_FDCWD
                             : static_cast<int>(request.data.args[call.directoryIndex]);
  std::error_code error;
  const std::filesystem::path directory = std::filesystem::read_symlink(
      descriptor == AT_FDCWD ? fmt::format("/proc/{}/cwd", request.pid)
                             : fmt::format("/proc/{}/fd/{}", request.pid, descriptor),
      error);
  return error ? std::nullopt : std::optional((directory / path).string());
}

// Truncates an argument at PATH_MAX bytes.
std::vector<std::string> readExecArguments(const seccomp_notif& request) {
  std::vector<std::string> arguments;
  for (uint64_t address = request.data.args[1];; address += sizeof address) {
    uint64_t argumentAddress = 0;
    std::array<char, PATH_MAX> buffer{};
    if (!readTraceeMemory(request.pid, address, argumentAddress) ||
        !readTraceeMemory(request.pid, argumentAddress, buffer))
      return arguments;
    buffer.back() = '\0';
    arguments.emplace_back(buffer.data());
  }
}

AccessKind getAccessKind(const seccomp_notif& request, const TracedCall& call) {
  if (call.kind != AccessKind::kRead) return call.kind;
  uint64_t flags = request.data.args[call.flagsIndex];
  // The flags are the first member of openat2's struct open_how.
  if (call.number == SYS_openat2) readTraceeMemory(request.pid, request.data.args[call.flagsIndex], flags);
  if ((flags & (O_WRONLY | O_TRUNC | O_APPEND | O_EXCL)) != 0) return AccessKind::kWrite;
  return (flags & (O_RDWR | O_CREAT)) != 0 ? AccessKind::kUpdate : AccessKind::kRead;
}

// A client such as docker or ssh has another process run the bot. The C library's own look-ups do not.
bool isServerConnection(const seccomp_notif& request) {
  sockaddr_un address = {};
  if (!readTraceeMemory(request.pid, request.data.args[1], address)) return true;
  if (address.sun_family != AF_UNIX) return address.sun_family != AF_UNSPEC;
  const std::string_view path(address.sun_path, sizeof address.sun_path);
  constexpr std::array kSystemSockets = {"/run/nscd/", "/run/systemd/", "/var/lib/sss/", "/dev/log"};
  return std::ranges::none_of(kSystemSockets, [&](const char* name) { return path.contains(name); });
}

// Returns why the request could not be recorded, or null.
const char* recordRequest(const seccomp_notif& request, FileAccessLog& log) {
  if (request.data.arch != kNativeArchitecture) return "it runs a program of another architecture";
  if (request.data.nr == SYS_connect)
    return isServerConnection(request) ? "it connects to a server" : nullptr;
  const TracedCall& call = *std::ranges::find(kTracedCalls, request.data.nr, &TracedCall::number);
  const std::optional<std::string> path = readAbsolutePath(request, call);
  if (!path) return "its memory is not readable";
  if (!path->empty()) log.recordAccess(*path, getAccessKind(request, call));
  return nullptr;
}

}  // namespace

FileDescriptor installTracingFilter() {
  std::vector<sock_filter> instructions = buildFilterProgram();
  const sock_fprog program = {static_cast<uint16_t>(instructions.size()), instructions.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  // Without SPEC_ALLOW, some kernels slow a filtered process down with speculation mitigations.
  constexpr unsigned long kFlags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
  // The first flag, of Linux 5.19, keeps signals from interrupting a call that is being recorded. The second
  // has no effect here, but needs Linux 5.7, which rules out kernels that cannot continue a call.
  for (const unsigned long flag : {SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, SECCOMP_FILTER_FLAG_TSYNC_ESRCH}) {
    FileDescriptor listener(
        static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, kFlags | flag, &program)));
    if (listener.isOpen()) return listener;
  }
  return {};
}

FileTracer::FileTracer(FileDescriptor listener)
    : listener_(std::move(listener)), thread_([this] { serveNotifications(); }) {
  threadId_.wait(0);
}

FileTracer::~FileTracer() { stopPipe_.writeEnd.close(); }

void FileTracer::setRouter(std::optional<AccessRouter> router) {
  const std::scoped_lock lock(mutex_);
  router_ = std::move(router);
}

void FileTracer::serveNotifications() {
  threadId_ = gettid();
  threadId_.notify_one();
  ioctl(listener_.get(), kSetListenerFlags, kSynchronousWakeUp);
  while (true) {
    std::array<pollfd, 2> descriptors = {
        {{listener_.get(), POLLIN, 0}, {stopPipe_.readEnd.get(), POLLIN, 0}}};
    if (poll(descriptors.data(), descriptors.size(), -1) < 0) continue;
    if (descriptors[1].revents != 0 || (descriptors[0].revents & POLLHUP) != 0) return;
    seccomp_notif request = {};
    if (ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) continue;
    if (const std::scoped_lock lock(mutex_); router_) {
      const auto threadId = static_cast<pid_t>(request.pid);
      if (request.data.nr == SYS_execve && router_->hasDescendantLogs())
        router_->handleExec(threadId, readExecArguments(request));
      FileAccessLog& log = router_->findLog(threadId);
      const char* failure = recordRequest(request, log);
      // A tracee that was killed meanwhile never makes the call.
      if (failure != nullptr && ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_ID_VALID, &request.id) == 0)
        log.markIncomplete(failure);
    }
    seccomp_notif_resp response = {request.id, 0, 0, SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
}

}  // namespace turf
