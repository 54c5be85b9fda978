#include "arena/game/builtin_runner.hpp"

#include <cstring>

#include "arena/game/game_traits.hpp"

#include "arena/stats/turn_times.hpp"
#include "engine/protocol.hpp"
#include "engine/random.hpp"
#include "engine/referee/referee.hpp"

namespace turf {
namespace {

// Combines previousHash with `orders`. The per-order hashes are summed, so permuting the orders does not
// change the result.
uint64_t hashOrders(uint64_t previousHash, const Orders& orders) {
  uint64_t sum = previousHash;
  for (const Order& order : orders) {
    uint64_t bits = 0;
    static_assert(sizeof bits == sizeof order);
    std::memcpy(&bits, &order, sizeof bits);
    sum += Random(bits).nextUint64();
  }
  return Random(sum).nextUint64();
}

std::optional<std::string> getResponseLine(const Reply& response) {
  if (response.forfeitReason != ForfeitReason::kNone &&
      response.forfeitReason != ForfeitReason::kInvalidResponse)
    return std::nullopt;
  if (!response.line.empty() || response.forfeitReason == ForfeitReason::kInvalidResponse)
    return response.line;
  Orders orders;
  for (const auto& [action, amount, from, to] : response.response.commands) {
    orders.push({action, static_cast<int16_t>(amount), static_cast<int16_t>(toCell(from.x, from.y)),
                 static_cast<int16_t>(toCell(to.x, to.y))});
  }
  return formatOrders(orders);
}

class BuiltinReplay : public Replay {
 public:
  explicit BuiltinReplay(GameRecord record) : record_(std::move(record)) {}
  std::string toText() const override { return formatReplay(record_); }
  const GameRecord& getRecord() const { return record_; }

 private:
  GameRecord record_;
};

// Reuses its buffers between games.
class BuiltinRunner : public GameRunner {
 public:
  BuiltinRunner(const GameConfig& config, const std::atomic<bool>& stopped)
      : config_(config), stopped_(stopped), responses_(kMaxTurns) {}

  GroupResult playGroup(const Lineup& lineup, int64_t index, const ReplayFilter& replayFilter) override;
  GameResult playGame(const Lineup& lineup, int rotation, const StartPosition& startPosition,
                      const ReplayFilter& replayFilter);

 private:
  void summarizeSeat(int seat, int turnCount, SideResult& side);
  GameRecord buildGameRecord(const Lineup& lineup, int rotation, const StartPosition& startPosition,
                             const GameResult& result) const;

  const GameConfig& config_;
  const std::atomic<bool>& stopped_;
  // The current game's responses, by turn and seat. They are copied only if the ReplayFilter selects the
  // game.
  std::vector<std::array<Reply, kSeatCount>> responses_;
  std::vector<double> turnTimesMs_;
};

// With two seats, mapSideToSeat is its own inverse.
int mapSeatToSide(int seat, int rotation) { return mapSideToSeat(seat, rotation, kSeatCount); }

GameResult BuiltinRunner::playGame(const Lineup& lineup, int rotation, const StartPosition& startPosition,
                                   const ReplayFilter& replayFilter) {
  std::array<std::unique_ptr<Player>, kSeatCount> players;
  for (int seat = 0; seat < kSeatCount; ++seat)
    players[seat] = lineup[mapSeatToSide(seat, rotation)]->createPlayer({seat, config_.limits, stopped_});

  GameResult result;
  result.sides.resize(kSeatCount);
  result.hash = Random(startPosition.mapId).nextUint64();
  Referee referee(startPosition.state);
  do {
    std::array<Reply, kSeatCount>& responses = responses_[result.turnCount++];
    for (int seat = 0; seat < kSeatCount; ++seat) {
      if (stopped_) throw GameCancelled();
      responses[seat].line.clear();
      responses[seat].log.clear();
      responses[seat].elapsedMs = 0;
      responses[seat].excusedMs = 0;
      responses[seat].forfeitReason = ForfeitReason::kNone;
      players[seat]->requestReply(referee.getState(), *players[1 - seat], responses[seat]);
    }
    referee.playTurn(responses[0].response, responses[1].response);
    for (int seat = 0; seat < kSeatCount; ++seat) {
      const TurnOutcome& outcome = referee.getLastOutcome(seat);
      SideResult& side = result.sides[mapSeatToSide(seat, rotation)];
      for (const SkippedCommand& skipped : outcome.skipped)
        ++(isBlockedMove(skipped) ? side.blockedMoveCount : side.skippedOrderCount);
      if (responses[seat].excusedMs > 0) ++side.excusedTurnCount;
      side.excusedMs += responses[seat].excusedMs;
      result.hash = hashOrders(result.hash, outcome.executedOrders);
    }
  } while (!referee.isTerminal());

  for (int seat = 0; seat < kSeatCount; ++seat) {
    SideResult& side = result.sides[mapSeatToSide(seat, rotation)];
    side.score = referee.getScore(seat);
    side.metrics = players[seat]->finishGame(responses_[result.turnCount - 1][seat]);
    summarizeSeat(seat, result.turnCount, side);
  }
  if (replayFilter && replayFilter(result))
    result.replay = std::make_shared<BuiltinReplay>(buildGameRecord(lineup, rotation, startPosition, result));
  return result;
}

GroupResult BuiltinRunner::playGroup(const Lineup& lineup, int64_t index, const ReplayFilter& replayFilter) {
  const StartPosition startPosition = config_.mapSource.getStartPosition(index);
  GroupResult group{index, startPosition.mapId, toAttributes(computeMapProperties(startPosition.state)), {}};
  group.games.reserve(kSeatCount);
  for (int rotation = 0; rotation < kSeatCount; ++rotation)
    group.games.push_back(playGame(lineup, rotation, startPosition, replayFilter));
  return group;
}

void BuiltinRunner::summarizeSeat(int seat, int turnCount, SideResult& side) {
  const Reply& lastResponse = responses_[turnCount - 1][seat];
  side.forfeitReason = lastResponse.forfeitReason;
  if (lastResponse.forfeitReason != ForfeitReason::kNone) side.forfeitDetail = lastResponse.forfeitDetail;
  side.firstTurnMs = responses_[0][seat].elapsedMs;
  turnTimesMs_.clear();
  for (int turn = 1; turn < turnCount; ++turn) {
    const double elapsedMs = responses_[turn][seat].elapsedMs;
    turnTimesMs_.push_back(elapsedMs);
    side.totalTurnMs += elapsedMs;
    side.maxTurnMs = std::max(side.maxTurnMs, elapsedMs);
  }
  side.turnTimes = packTurnTimes(turnTimesMs_);
}

GameRecord BuiltinRunner::buildGameRecord(const Lineup& lineup, int rotation,
                                          const StartPosition& startPosition,
                                          const GameResult& result) const {
  GameRecord record{startPosition.seed, startPosition.state, {}, {}};
  record.turns.resize(result.turnCount);
  for (int seat = 0; seat < kSeatCount; ++seat) {
    const int side = mapSeatToSide(seat, rotation);
    const SideResult& outcome = result.sides[side];
    record.seats[seat] = {lineup[side]->name, static_cast<int>(outcome.score), outcome.forfeitReason,
                          outcome.forfeitDetail};
    for (int turn = 0; turn < result.turnCount; ++turn) {
      const Reply& response = responses_[turn][seat];
      record.turns[turn][seat] = {getResponseLine(response), response.log, response.elapsedMs};
    }
  }
  return record;
}

}  // namespace

std::unique_ptr<GameRunner> createBuiltinRunner(const GameConfig& config, const std::atomic<bool>& stopped) {
  return std::make_unique<BuiltinRunner>(config, stopped);
}

GameResult playSingleGame(const Lineup& lineup, const StartPosition& startPosition,
                          const ResourceLimits& limits) {
  const GameConfig config{{}, limits};
  const std::atomic<bool> stopped = false;
  return BuiltinRunner(config, stopped).playGame(lineup, 0, startPosition, [](const GameResult&) {
    return true;
  });
}

const GameRecord& getGameRecord(const GameResult& game) {
  return dynamic_cast<const BuiltinReplay&>(*game.replay).getRecord();
}

GameRecord playRecordedGame(const Lineup& lineup, const StartPosition& startPosition,
                            const ResourceLimits& limits) {
  return getGameRecord(playSingleGame(lineup, startPosition, limits));
}

}  // namespace turf
