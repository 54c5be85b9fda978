// Graceful shutdown on SIGINT and SIGTERM.
#pragma once

#include <csignal>

namespace turf {

// 128 + SIGINT, the shell's convention.
constexpr int kExitInterrupted = 130;

// While an instance exists, SIGINT and SIGTERM only make isInterrupted() return true.
class InterruptionScope {
 public:
  InterruptionScope();
  InterruptionScope(const InterruptionScope&) = delete;
  InterruptionScope& operator=(const InterruptionScope&) = delete;
  ~InterruptionScope();

 private:
  sighandler_t previousSigintHandler_;
  sighandler_t previousSigtermHandler_;
};

bool isInterrupted();

}  // namespace turf
