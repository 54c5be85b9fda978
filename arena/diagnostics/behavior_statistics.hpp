// Play style and order error statistics of a bot, computed from game records.
#pragma once

#include <cstdint>

#include "arena/game/game_record.hpp"

namespace turf {

// Totals over all games passed to addGame.
struct BehaviorStatistics {
  void addGame(const GameRecord& record, int seat);

  int64_t gameCount = 0;
  // An attack is a move onto a tile that the opponent owns at the start of the turn. Turn numbers start at 1.
  int64_t attackGameCount = 0;
  int64_t firstAttackTurnSum = 0;
  int earliestAttackTurn = 0;  // 0 if there was no attack
  int64_t recyclerCount = 0;
  int64_t contestedTurnCount = 0;  // turns with a tile that both players can reach
  int64_t unspentMatterSum = 0;    // after purchases, over the contested turns

  int64_t skippedOrderCount = 0;
  int64_t blockedMoveCount = 0;  // legal moves with no route
  // Robots moved onto a tile that would predictably turn to grass that turn, although a safe destination
  // existed.
  int64_t robotsLostToGrassCount = 0;
  int64_t unfilledTileCount = 0;  // reachable only by this bot after the players disconnected
};

}  // namespace turf
