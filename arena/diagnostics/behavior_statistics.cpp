#include "arena/diagnostics/behavior_statistics.hpp"

#include <algorithm>
#include <optional>

#include "bot/analysis/passability_map.hpp"
#include "engine/referee/referee.hpp"

namespace turf {
namespace {

int countRobotsLostToGrass(const State& view, const Territory& territory, const Orders& orders) {
  PassabilityMap passability(view, territory);
  for (const Order& order : orders) {
    if (order.action == Action::kBuild) passability.addRecycler(view, order.to);
  }
  int robotCount = 0;
  for (const Order& order : orders) {
    const Bitboard safeDestinations =
        (Bitboard::fromCell(order.from).dilate() & passability.getPassableNextTurn()) -
        view.getBuildableTiles(kOpponent);
    if (order.action == Action::kMove && !passability.getPassableNextTurn().contains(order.to) &&
        safeDestinations.hasAny())
      robotCount += order.amount;
  }
  return robotCount;
}

bool isAttack(const State& view, const Order& order) {
  return order.action == Action::kMove && view.owned[kOpponent].contains(order.to);
}

}  // namespace

void BehaviorStatistics::addGame(const GameRecord& record, int seat) {
  Referee referee(record.start);
  int firstAttackTurn = 0;
  std::optional<int> fillableTileCount;
  for (const auto& responses : record.turns) {
    const State view = referee.getState().toPerspective(seat);
    const Territory territory(view);
    referee.playTurn(responses[0].toParsedResponse(), responses[1].toParsedResponse());
    const TurnOutcome& outcome = referee.getLastOutcome(seat);
    int matter = view.matter[kMe];
    for (const Order& order : outcome.executedOrders) {
      if (order.action != Action::kMove) matter -= kPurchaseCost * order.amount;
      if (order.action == Action::kBuild) ++recyclerCount;
      if (firstAttackTurn == 0 && isAttack(view, order)) firstAttackTurn = view.turn + 1;
    }
    for (const SkippedCommand& skipped : outcome.skipped)
      ++(isBlockedMove(skipped) ? blockedMoveCount : skippedOrderCount);
    robotsLostToGrassCount += countRobotsLostToGrass(view, territory, outcome.executedOrders);
    if (territory.getMutuallyReachable().hasAny()) {
      ++contestedTurnCount;
      unspentMatterSum += matter;
    } else if (!fillableTileCount) {
      fillableTileCount = (territory.reachable[kMe] & territory.permanentTiles).countCells();
    }
  }
  ++gameCount;
  // Exclude games that end by elimination or forfeit, since they stop before the fill phase completes.
  if (fillableTileCount && std::min(referee.getScore(0), referee.getScore(1)) > 0)
    unfilledTileCount += std::max(0, *fillableTileCount - referee.getScore(seat));
  if (firstAttackTurn == 0) return;
  ++attackGameCount;
  firstAttackTurnSum += firstAttackTurn;
  earliestAttackTurn =
      earliestAttackTurn == 0 ? firstAttackTurn : std::min(earliestAttackTurn, firstAttackTurn);
}

}  // namespace turf
