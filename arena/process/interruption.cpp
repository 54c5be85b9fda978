#include "arena/process/interruption.hpp"

#include <atomic>

namespace turf {
namespace {

std::atomic<bool> signalReceived = false;

void handleSignal(int /*signal*/) { signalReceived = true; }

}  // namespace

InterruptionScope::InterruptionScope()
    : previousSigintHandler_(std::signal(SIGINT, handleSignal)),
      previousSigtermHandler_(std::signal(SIGTERM, handleSignal)) {}

InterruptionScope::~InterruptionScope() {
  std::signal(SIGINT, previousSigintHandler_);
  std::signal(SIGTERM, previousSigtermHandler_);
}

bool isInterrupted() { return signalReceived; }

}  // namespace turf
