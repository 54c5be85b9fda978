#include "arena/process/supervisor.hpp"

#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "arena/process/supervisor_main.hpp"

namespace turf {
namespace {

struct SupervisorPool {
  SupervisorPool() {
    // A write to a bot that has exited must fail with EPIPE.
    std::signal(SIGPIPE, SIG_IGN);
    // The default RLIMIT_NOFILE of 1,024 is too low for the pipes of hundreds of concurrent games.
    constexpr rlim_t kTargetLimit = 32768;
    rlimit limit = {};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::clamp(kTargetLimit, limit.rlim_cur, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
  }

  std::mutex mutex;
  std::array<std::vector<std::unique_ptr<Supervisor>>, 2> idleSupervisors;  // indexed by isTraced
};

SupervisorPool& getSupervisorPool() {
  static SupervisorPool pool;
  return pool;
}

}  // namespace

Supervisor::Supervisor(bool isTraced) : isTraced_(isTraced) {
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
    throwSystemError("cannot open a socket pair");
  socket_ = FileDescriptor(sockets[0]);
  FileDescriptor childSocket(sockets[1]);
  pid_ = fork();
  if (pid_ < 0) throwSystemError("cannot fork a supervisor process");
  if (pid_ == 0) runSupervisor(childSocket.get(), isTraced);
  childSocket.close();
  SupervisorReport report = {};
  std::vector<FileDescriptor> listeners;
  receiveMessage(socket_.get(), report, &listeners);
  if (!listeners.empty()) tracer_.emplace(std::move(listeners.front()));
}

Supervisor::~Supervisor() {
  socket_.close();
  waitpid(pid_, nullptr, 0);
}

std::unique_ptr<Supervisor> Supervisor::acquireFromPool(bool isTraced) {
  SupervisorPool& pool = getSupervisorPool();
  if (const std::scoped_lock lock(pool.mutex); !pool.idleSupervisors[isTraced].empty()) {
    std::unique_ptr<Supervisor> supervisor = std::move(pool.idleSupervisors[isTraced].back());
    pool.idleSupervisors[isTraced].pop_back();
    return supervisor;
  }
  return std::make_unique<Supervisor>(isTraced);
}

void Supervisor::releaseToPool(std::unique_ptr<Supervisor> supervisor) {
  SupervisorPool& pool = getSupervisorPool();
  const std::scoped_lock lock(pool.mutex);
  auto& idleSupervisors = pool.idleSupervisors[supervisor->isTraced_];
  idleSupervisors.push_back(std::move(supervisor));
}

}  // namespace turf
