#include "arena/players/process_player.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <boost/algorithm/string/trim.hpp>
#include <chrono>
#include <filesystem>
#include <thread>

#include "arena/players/line_buffer.hpp"
#include "arena/players/metrics_parser.hpp"
#include "arena/players/modification_detector.hpp"
#include "arena/players/node_globals.hpp"
#include "arena/players/stderr_log.hpp"
#include "arena/process/command_line.hpp"
#include "arena/process/cores.hpp"
#include "arena/process/cpu_affinity_guard.hpp"
#include "arena/process/file_access_log.hpp"
#include "arena/process/turn_clock.hpp"
#include "arena/text/strings.hpp"
#include "engine/referee/input.hpp"

namespace turf {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

// The interval between checks of the bot's memory usage and of stopRequested.
constexpr std::chrono::milliseconds kPollInterval(20);
constexpr size_t kPipeBytes = 65536;
constexpr int64_t kBytesPerMegabyte = 1 << 20;

int getCachedCoreCount() {
  static const int coreCount = getAvailableCoreCount();
  return coreCount;
}

class ProcessPlayer : public Player {
 public:
  ProcessPlayer(ProcessCommand command, const PlayerContext& context)
      : command_(std::move(command)), context_(context) {
    command_.environment["NODE_OPTIONS"] = buildNodeOptions();
  }

  void requestReply(const State& state, Player& opponent, Reply& reply) override {
    const bool isFirstTurn = !subprocess_;
    if (isFirstTurn) startProcess();
    formatInput(state, context_.seat, input_);
    // The first input must include the map size, even if the game starts from a mid-game position.
    if (isFirstTurn && state.turn > 0) input_.insert(0, fmt::format("{} {}\n", state.width, state.height));
    pendingInput_ = input_;
    const double timeoutMs = context_.limits.getTimeoutMs(isFirstTurn ? 0 : state.turn);
    const ForfeitReason reason = exchangeTurn(timeoutMs, opponent, reply.elapsedMs);
    const double wallMs = reply.elapsedMs;
    affinityGuard_->recordTurnTime(wallMs);
    if (reason == ForfeitReason::kNone) reply.elapsedMs = turnClock_.finishTurn(wallMs);
    reply.excusedMs = wallMs - reply.elapsedMs;
    if (reason == ForfeitReason::kTimeout) reply.elapsedMs = timeoutMs;
    if (reason == ForfeitReason::kNone) {
      lineBuffer_.popLine(reply.line);
      reply.response = parseResponse(reply.line);
      if (const auto& protocolError = reply.response.protocolError) {
        reply.setForfeit(ForfeitReason::kInvalidResponse,
                         fmt::format("'{}' is not a command", truncateForDisplay(*protocolError)));
      }
    } else {
      recordForfeit(reason, timeoutMs, reply);
      if (isFirstTurn) throwIfLaunchFailed();
    }
    reply.log.swap(log_);
  }

  std::string finishGame(Reply& lastReply) override {
    const std::string modifiedFile = command_.accessLog ? command_.accessLog->findModifiedInput() : "";
    if (!modifiedFile.empty()) throwModifiedError(modifiedFile);
    readLog();
    appendToLog(lastReply.log, log_);
    metricsParser_.parseChunk("\n");
    return metricsParser_.toJsonText();
  }

  int getLogDescriptor() const override { return stderrPipe_.get(); }

  void readLog() override {
    std::array<char, kPipeBytes> buffer;
    const std::string_view text = readAvailable(stderrPipe_, buffer);
    metricsParser_.parseChunk(text);
    appendToLog(log_, text);
  }

 private:
  void startProcess() {
    Pipe stdinPipe = openPipe();
    Pipe stdoutPipe = openPipe();
    Pipe stderrPipe = openPipe();
    subprocess_.emplace(
        command_, std::array{stdinPipe.readEnd.get(), stdoutPipe.writeEnd.get(), stderrPipe.writeEnd.get()});
    affinityGuard_.emplace(subprocess_->getPid());
    stdinPipe_ = std::move(stdinPipe.writeEnd);
    stdoutPipe_ = std::move(stdoutPipe.readEnd);
    stderrPipe_ = std::move(stderrPipe.readEnd);
    for (const FileDescriptor* descriptor : {&stdinPipe_, &stdoutPipe_, &stderrPipe_})
      fcntl(descriptor->get(), F_SETFL, O_NONBLOCK);
    nextCheckTime_ = Clock::now() + kPollInterval;
  }

  // Writes the input and waits for a complete response line. `timeoutMs` covers both.
  ForfeitReason exchangeTurn(double timeoutMs, Player& opponent, double& wallMs) {
    if (!checkStopAndMemoryLimit(Clock::now())) return ForfeitReason::kMemoryLimit;
    turnClock_.startTurn(timeoutMs);
    const Clock::time_point startTime = Clock::now();
    writeInput();
    // When pinned to the same CPU, the bot has often responded already, and read is cheaper than ppoll.
    if (!lineBuffer_.hasLine()) readOutput();
    if (lineBuffer_.hasLine()) readLog();
    for (bool hasTimedOut = false;;) {
      const Clock::time_point now = Clock::now();
      wallMs = Milliseconds(now - startTime).count();
      if (lineBuffer_.getLineLength() > kMaxResponseBytes) return ForfeitReason::kOutputLimit;
      if (lineBuffer_.hasLine() && pendingInput_.empty()) return ForfeitReason::kNone;
      if (!lineBuffer_.hasLine() && !stdoutPipe_.isOpen()) return ForfeitReason::kCrash;
      // The pipes were polled once more after the timeout, since the bot may have answered during the check.
      if (hasTimedOut) return ForfeitReason::kTimeout;
      if (wallMs >= turnClock_.getWakeUpMs()) affinityGuard_->recordTurnTime(wallMs);
      hasTimedOut = turnClock_.checkTimeout(wallMs);
      if (!checkStopAndMemoryLimit(now)) return ForfeitReason::kMemoryLimit;
      const Milliseconds wakeUpOffset(turnClock_.getWakeUpMs());
      pollPipes(startTime + std::chrono::ceil<Clock::duration>(wakeUpOffset) - Clock::now(), opponent);
    }
  }

  bool checkStopAndMemoryLimit(Clock::time_point now) {
    if (now < nextCheckTime_) return true;
    nextCheckTime_ = now + kPollInterval;
    if (context_.stopRequested) throw GameCancelled();
    return getDescendantMemory(subprocess_->getSupervisorPid()) <=
           context_.limits.memoryMegabytes * kBytesPerMegabyte;
  }

  // Polls the bot's stdin, stdout and stderr and the opponent's stderr for at most `timeout`, then reads or
  // writes each ready descriptor.
  void pollPipes(Clock::duration timeout, Player& opponent) {
    // stderr is polled after stdout, so that a log written before a response is attributed to that turn.
    std::array<pollfd, 4> pipes = {{{lineBuffer_.hasLine() ? -1 : stdoutPipe_.get(), POLLIN, 0},
                                    {stderrPipe_.get(), POLLIN, 0},
                                    {opponent.getLogDescriptor(), POLLIN, 0},
                                    {pendingInput_.empty() ? -1 : stdinPipe_.get(), POLLOUT, 0}}};
    const timespec pollTimeout = {0, std::max<int64_t>(std::chrono::nanoseconds(timeout).count(), 0)};
    if (ppoll(pipes.data(), pipes.size(), &pollTimeout, nullptr) <= 0) return;
    const auto& [stdoutPoll, stderrPoll, opponentStderrPoll, stdinPoll] = pipes;
    if (stdoutPoll.revents != 0) readOutput();
    if (stderrPoll.revents != 0) readLog();
    if (opponentStderrPoll.revents != 0) opponent.readLog();
    if (stdinPoll.revents != 0) writeInput();
  }

  void readOutput() {
    std::array<char, kMaxResponseBytes + 1> buffer;
    lineBuffer_.append(readAvailable(stdoutPipe_, buffer));
  }

  void writeInput() {
    const ssize_t writtenBytes = write(stdinPipe_.get(), pendingInput_.data(), pendingInput_.size());
    if (writtenBytes >= 0) pendingInput_.remove_prefix(writtenBytes);
    // A bot that has exited may have responded first. Otherwise, EOF on its stdout reports the crash.
    if (writtenBytes < 0 && errno == EPIPE) pendingInput_ = {};
  }

  // Non-blocking read. Closes `pipe` at EOF.
  template <size_t Size>
  static std::string_view readAvailable(FileDescriptor& pipe, std::array<char, Size>& buffer) {
    const ssize_t byteCount = pipe.isOpen() ? read(pipe.get(), buffer.data(), Size) : 0;
    if (byteCount == 0) pipe.close();
    return {buffer.data(), static_cast<size_t>(std::max<ssize_t>(byteCount, 0))};
  }

  void recordForfeit(ForfeitReason reason, double timeoutMs, Reply& reply) {
    if (reason == ForfeitReason::kCrash) waitForExit();
    readLog();
    const std::optional<ExitStatus> exitStatus = subprocess_->pollExitStatus();
    if (reason == ForfeitReason::kOutputLimit) {
      reply.setForfeit(reason, fmt::format("an answer of over {} bytes", kMaxResponseBytes));
    } else if (reason == ForfeitReason::kMemoryLimit) {
      reply.setForfeit(reason, fmt::format("used over {} MB", context_.limits.memoryMegabytes));
    } else if (exitStatus) {
      reply.setForfeit(ForfeitReason::kCrash, exitStatus->toString() + quoteLog());
    } else if (reason == ForfeitReason::kCrash) {
      reply.setForfeit(reason, "closed its output" + quoteLog());
    } else {
      const char* hint = !pendingInput_.empty()            ? "; it does not read its input"
                         : lineBuffer_.getLineLength() > 0 ? "; its line has no end"
                                                           : "";
      reply.setForfeit(reason, fmt::format("no answer within {:g} ms{}", timeoutMs, hint));
    }
  }

  // An exiting process closes stdout shortly before its exit status is available.
  void waitForExit() const {
    constexpr std::chrono::seconds kExitTimeout(1);
    constexpr std::chrono::microseconds kExitPollInterval(200);
    const Clock::time_point deadline = Clock::now() + kExitTimeout;
    while (!subprocess_->pollExitStatus() && Clock::now() < deadline)
      std::this_thread::sleep_for(kExitPollInterval);
  }

  std::string quoteLog() const {
    const std::string summary = summarizeLog(log_);
    return summary.empty() ? "" : ": " + summary;
  }

  // A shell or interpreter spawns successfully and only then fails to find the bot. Reports that as a
  // SpawnError instead of a forfeit.
  void throwIfLaunchFailed() const {
    constexpr int kNotExecutable = 126;
    constexpr int kNotFound = 127;
    const std::optional<ExitStatus> exitStatus = subprocess_->pollExitStatus();
    if (!exitStatus || exitStatus->isSignaled || exitStatus->code == 0) return;
    const auto isMissingFile = [this](const std::string& argument) {
      const std::filesystem::path path = std::filesystem::path(command_.directory) / argument;
      const bool isPathLike = argument.find_first_of("./") != std::string::npos &&
                              argument.find_first_of(" =") == std::string::npos &&
                              argument.find_first_not_of("0123456789.-") != std::string::npos;
      return isPathLike && access(path.c_str(), F_OK) != 0 && log_.contains(path.filename().native());
    };
    if (exitStatus->code == kNotExecutable || exitStatus->code == kNotFound ||
        std::any_of(command_.arguments.begin() + 1, command_.arguments.end(), isMissingFile)) {
      throw SpawnError(fmt::format("cannot start {}: it {}\n{}", joinShellArguments(command_.arguments),
                                   exitStatus->toString(), boost::trim_copy(log_)));
    }
  }

  ProcessCommand command_;
  PlayerContext context_;
  FileDescriptor stdinPipe_;
  FileDescriptor stdoutPipe_;
  FileDescriptor stderrPipe_;
  std::optional<Subprocess> subprocess_;  // declared after the pipes, so it is killed before they close
  std::optional<CpuAffinityGuard> affinityGuard_;
  TurnClock turnClock_{
      [this] { return sampleScheduler(subprocess_->getSupervisorPid(), subprocess_->getTracerThreadId()); },
      getCachedCoreCount()};
  std::string input_;
  std::string_view pendingInput_;
  LineBuffer lineBuffer_;
  std::string log_;
  MetricsParser metricsParser_;
  Clock::time_point nextCheckTime_;
};

}  // namespace

std::unique_ptr<Player> createProcessPlayer(ProcessCommand command, const PlayerContext& context) {
  return std::make_unique<ProcessPlayer>(std::move(command), context);
}

}  // namespace turf
