#include "arena/players/bot_probe.hpp"

#include <sys/ioctl.h>

#include <chrono>
#include <ranges>
#include <thread>

#include "arena/players/node_globals.hpp"
#include "arena/players/process_player.hpp"
#include "arena/process/process_table.hpp"
#include "maps/generator.hpp"

namespace turf {
namespace {

ProbeMode probeMode = ProbeMode::kFirstTurn;

bool playProbeTurn(const ProcessCommand& command) {
  constexpr double kProbeTimeScale = 5;
  constexpr int kProbeMemoryMegabytes = std::numeric_limits<int>::max();
  const std::atomic<bool> stopRequested = false;
  const std::unique_ptr<Player> player =
      createProcessPlayer(command, {0, {kProbeTimeScale, kProbeMemoryMegabytes}, stopRequested});
  Reply reply;
  player->requestReply(generateMap(1, League::kSmallMaps), *player, reply);
  return reply.forfeitReason != ForfeitReason::kCrash;
}

// Returns the CPU time of the process tree, or nullopt unless all its threads sleep.
std::optional<double> sampleIdleCpuMs(const Subprocess& process) {
  const SchedulerSample sample = sampleScheduler(process.getSupervisorPid(), process.getTracerThreadId());
  if (sample.tracerThread.isRunnable) return std::nullopt;
  double cpuMs = 0;
  for (const ThreadSample& thread : sample.botThreads | std::views::values) {
    if (thread.isRunnable || thread.isSuspended) return std::nullopt;
    cpuMs += thread.cpuMs;
  }
  return cpuMs;
}

// The input is a single space, which completes neither a token nor a line. It only shows when the bot reads.
bool waitForFirstRead(ProcessCommand command) {
  constexpr std::chrono::seconds kStartupTimeout(5);
  constexpr std::chrono::milliseconds kSampleInterval(5);
  command.environment["NODE_OPTIONS"] = buildNodeOptions();
  const Pipe input = openPipe();
  const FileDescriptor output(open("/dev/null", O_WRONLY | O_CLOEXEC));
  if (!output.isOpen() || write(input.writeEnd.get(), " ", 1) != 1) throwSystemError("cannot probe a bot");
  const Subprocess process(command, {input.readEnd.get(), output.get(), output.get()});
  const auto deadline = std::chrono::steady_clock::now() + kStartupTimeout;
  for (std::optional<double> lastCpuMs; std::chrono::steady_clock::now() < deadline;) {
    std::this_thread::sleep_for(kSampleInterval);
    // A wrapper may consume the input while the bot behind it is still starting.
    int unreadByteCount = 0;
    ioctl(input.readEnd.get(), FIONREAD, &unreadByteCount);
    const std::optional<double> cpuMs = unreadByteCount == 0 ? sampleIdleCpuMs(process) : std::nullopt;
    if (const std::optional<ExitStatus> status = process.pollExitStatus())
      return !status->isSignaled && status->code == 0;
    if (cpuMs && cpuMs == lastCpuMs) break;
    lastCpuMs = cpuMs;
  }
  return true;
}

}  // namespace

void setProbeMode(ProbeMode mode) { probeMode = mode; }

bool probeBot(const ProcessCommand& command) {
  return probeMode == ProbeMode::kFirstTurn ? playProbeTurn(command) : waitForFirstRead(command);
}

}  // namespace turf
