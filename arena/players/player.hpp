// The arena's interface to one seat of one game.
#pragma once

#include <atomic>
#include <string>

#include "arena/players/forfeit_reason.hpp"
#include "engine/referee/response.hpp"
#include "engine/state.hpp"

namespace turf {

// The contest server's limits.
constexpr double kFirstTurnTimeoutMs = 1000;
constexpr double kTurnTimeoutMs = 50;
constexpr int kMemoryLimitMegabytes = 768;
constexpr size_t kMaxResponseBytes = 10000;
constexpr size_t kMaxLogBytes = 4096;  // of stderr per turn; the end is kept

struct ResourceLimits {
  double timeScale = 1;
  int memoryMegabytes = kMemoryLimitMegabytes;

  double getTimeoutMs(int turn) const {
    return (turn == 0 ? kFirstTurnTimeoutMs : kTurnTimeoutMs) * timeScale;
  }
};

struct Reply {
  ParsedResponse response;
  std::string line;  // the raw response of a process; empty for a built-in bot
  std::string log;
  double elapsedMs = 0;  // the time charged to the bot, which excludes excusedMs
  // Wall time in which the bot could not run. Measured only if the turn would otherwise have timed out.
  double excusedMs = 0;
  ForfeitReason forfeitReason = ForfeitReason::kNone;
  std::string forfeitDetail;

  void setForfeit(ForfeitReason reason, std::string detail) {
    if (reason != ForfeitReason::kInvalidResponse) response = createMissingResponse();
    forfeitReason = reason;
    forfeitDetail = std::move(detail);
  }
};

// Thrown to unwind a game after PlayerContext::stopRequested is set.
struct GameCancelled {};

struct PlayerContext {
  int seat;
  ResourceLimits limits;
  const std::atomic<bool>& stopRequested;
};

class Player {
 public:
  virtual ~Player() = default;

  // Fills in `reply`, which must be cleared. Throws SpawnError or GameCancelled.
  virtual void requestReply(const State& state, Player& opponent, Reply& reply) = 0;
  // Called after the last turn. Appends remaining stderr to the last reply, and returns
  // MetricsParser::toJsonText().
  virtual std::string finishGame(Reply& /*last*/) { return {}; }

  // The stderr descriptor, which is also drained during the opponent's turn, or -1 if there is none.
  virtual int getLogDescriptor() const { return -1; }
  virtual void readLog() {}
};

}  // namespace turf
