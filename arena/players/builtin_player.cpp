#include "arena/players/builtin_player.hpp"

#include <fmt/core.h>

#include <utility>

#include "arena/process/process_table.hpp"

namespace turf {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

class BuiltinPlayer : public Player {
 public:
  BuiltinPlayer(const BuiltinBot& bot, const PlayerContext& context)
      : bot_(bot), agent_(bot.makeAgent()), searchLimits_(bot.limits), context_(context) {}

  void requestReply(const State& state, Player& /*opponent*/, Reply& reply) override {
    const Clock::time_point start = Clock::now();
    const bool isTimeLimited = searchLimits_.nodeLimit <= 0;
    if (isTimeLimited && start - lastCpuSampleTime_ > kCpuSampleInterval) {
      lastCpuSampleTime_ = start;
      lastCpuMs_ = getThreadCpuMs();
    }
    SearchBudget budget(searchLimits_, state.turn, start);
    try {
      reply.response = toResponse(agent_->selectOrders(state.toPerspective(context_.seat), budget));
    } catch (const std::exception& error) {
      reply.setForfeit(ForfeitReason::kCrash, error.what());
    }
    reply.elapsedMs = Milliseconds(Clock::now() - start).count();
    reply.excusedMs = 0;

    // If moveTimeMs exceeds the default, the timeout is scaled by at least the same factor.
    const double moveTimeScale = static_cast<double>(searchLimits_.moveTimeMs) / kDefaultMoveTimeMs;
    ResourceLimits limits = context_.limits;
    if (moveTimeScale > 1) limits.timeScale = std::max(limits.timeScale, moveTimeScale);
    const double timeoutMs = limits.getTimeoutMs(state.turn);
    if (!isTimeLimited || reply.elapsedMs <= timeoutMs || reply.forfeitReason != ForfeitReason::kNone) return;

    // A built-in bot never sleeps, so it is charged its CPU time. That can include a stall of the virtual
    // machine, which a second attempt does not repeat.
    double chargedMs = std::min(getThreadCpuMs() - lastCpuMs_, reply.elapsedMs);
    if (chargedMs > timeoutMs) chargedMs = std::min(chargedMs, measureRepeatedTurnMs(state));
    if (chargedMs > timeoutMs) {
      reply.setForfeit(ForfeitReason::kTimeout, fmt::format("took {:.1f} ms of {:g}", chargedMs, timeoutMs));
    } else {
      reply.excusedMs = std::exchange(reply.elapsedMs, chargedMs) - chargedMs;
    }
  }

 private:
  // Uses a new agent, so that the game is not affected.
  double measureRepeatedTurnMs(const State& state) const {
    const std::unique_ptr<Agent> agent = bot_.makeAgent();
    const double startCpuMs = getThreadCpuMs();
    SearchBudget budget(searchLimits_, state.turn, Clock::now());
    agent->selectOrders(state.toPerspective(context_.seat), budget);
    return getThreadCpuMs() - startCpuMs;
  }

  // Reading the thread CPU clock is a system call, which costs as much as a fast bot's entire turn.
  static constexpr std::chrono::milliseconds kCpuSampleInterval{1};

  const BuiltinBot& bot_;
  std::unique_ptr<Agent> agent_;
  SearchLimits searchLimits_;
  PlayerContext context_;
  Clock::time_point lastCpuSampleTime_;
  double lastCpuMs_ = 0;
};

}  // namespace

std::unique_ptr<Player> createBuiltinPlayer(const BuiltinBot& bot, const PlayerContext& context) {
  return std::make_unique<BuiltinPlayer>(bot, context);
}

}  // namespace turf
