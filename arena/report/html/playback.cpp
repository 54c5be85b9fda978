#include "arena/report/html/playback.hpp"

#include <fmt/core.h>

#include "engine/referee/referee.hpp"

namespace turf {
namespace {

std::string formatCommand(const Command& command) {
  const auto [action, amount, from, to] = command;
  if (action == Action::kBuild) return fmt::format("BUILD {} {}", to.x, to.y);
  if (action == Action::kSpawn) return fmt::format("SPAWN {} {} {}", amount, to.x, to.y);
  return fmt::format("MOVE {} {} {} {} {}", amount, from.x, from.y, to.x, to.y);
}

ExecutedResponse toExecutedResponse(const ParsedResponse& response, const TurnOutcome& outcome) {
  ExecutedResponse executed{
      {outcome.executedOrders.begin(), outcome.executedOrders.end()}, {}, response.message};
  for (const SkippedCommand& skipped : outcome.skipped) {
    executed.skippedOrders.push_back(
        {formatCommand(response.commands[skipped.index]), std::string(describeSkipReason(skipped.reason))});
  }
  return executed;
}

}  // namespace

Playback::Playback(const GameRecord& record) : positions{record.start} {
  Referee referee(record.start);
  for (const auto& replies : record.turns) {
    if (referee.isTerminal()) break;
    const std::array<ParsedResponse, kSeatCount> responses = {replies[0].toParsedResponse(),
                                                              replies[1].toParsedResponse()};
    referee.playTurn(responses[0], responses[1]);
    turns.push_back({toExecutedResponse(responses[0], referee.getLastOutcome(0)),
                     toExecutedResponse(responses[1], referee.getLastOutcome(1))});
    positions.push_back(referee.getState());
  }
  scores = {referee.getScore(0), referee.getScore(1)};
  isTerminal = referee.isTerminal();
}

std::string describeResult(const GameRecord& record) {
  const int winnerSeat = record.seats[1].score > record.seats[0].score ? 1 : 0;
  const RecordedSeat& winner = record.seats[winnerSeat];
  const RecordedSeat& loser = record.seats[1 - winnerSeat];
  std::string text =
      winner.score == loser.score ? "A draw at" : fmt::format("{} (seat {}) wins", winner.name, winnerSeat);
  text += fmt::format(" {} to {} after {} turn{}", winner.score, loser.score, record.turns.size(),
                      record.turns.size() == 1 ? "" : "s");
  for (const RecordedSeat& seat : record.seats) {
    if (seat.forfeitReason == ForfeitReason::kNone) continue;
    text += fmt::format("; {} forfeits ({}{}{})", seat.name, toString(seat.forfeitReason),
                        seat.forfeitDetail.empty() ? "" : ": ", seat.forfeitDetail);
  }
  return text;
}

}  // namespace turf
