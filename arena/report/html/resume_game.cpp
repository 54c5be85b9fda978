#include "arena/report/html/resume_game.hpp"

#include "arena/game/builtin_runner.hpp"

namespace turf {
namespace {

class ReplayPrefixPlayer : public Player {
 public:
  ReplayPrefixPlayer(std::unique_ptr<Player> player, const GameRecord& record, int seat, int prefixTurnCount)
      : player_(std::move(player)), record_(record), seat_(seat), prefixTurnCount_(prefixTurnCount) {}

  void requestReply(const State& state, Player& opponent, Reply& reply) override {
    player_->requestReply(state, opponent, reply);
    if (state.turn >= prefixTurnCount_ || reply.forfeitReason != ForfeitReason::kNone) return;
    const RecordedResponse& recorded = record_.turns[state.turn][seat_];
    reply.response = recorded.toParsedResponse();
    reply.line = recorded.line.value_or("");
    reply.log = recorded.stderrText;
    reply.elapsedMs = recorded.elapsedMs;
  }
  std::string finishGame(Reply& lastReply) override { return player_->finishGame(lastReply); }
  int getLogDescriptor() const override { return player_->getLogDescriptor(); }
  void readLog() override { player_->readLog(); }

 private:
  std::unique_ptr<Player> player_;
  const GameRecord& record_;
  int seat_;
  int prefixTurnCount_;
};

}  // namespace

GameRecord resumeGameFromTurn(const GameRecord& record, int firstTurn,
                              const std::array<Bot, kSeatCount>& bots, const ResourceLimits& limits) {
  std::array<Bot, kSeatCount> prefixBots = bots;
  for (int seat = 0; seat < kSeatCount; ++seat) {
    if (firstTurn > 1) prefixBots[seat].name += " from turn " + std::to_string(firstTurn);
    prefixBots[seat].createPlayer = [&, seat](const PlayerContext& context) {
      return std::make_unique<ReplayPrefixPlayer>(bots[seat].createPlayer(context), record, seat,
                                                  firstTurn - 1);
    };
  }
  const StartPosition startPosition = {record.seed, record.seed.value_or(1), record.start};
  return playRecordedGame({&prefixBots[0], &prefixBots[1]}, startPosition, limits);
}

}  // namespace turf
