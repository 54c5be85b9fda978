// Which of a tile's outputs make up a sub-action's logit. It is constexpr, so that GPU kernels can call it.
#pragma once

#include <algorithm>

#include "bot/network/layout.hpp"

namespace turf {

// The state of a sub-action's target tile, after the turn's earlier sub-actions.
struct LogitContext {
  int table;  // kBuild, kMoveTable, kStayTable or kSpawnTable
  int arrivalCount;
  int threatCount;
  int occupiedNeighborCount;
  bool isRisky;  // see kIfRisky
  bool isAfterBuild;
  bool isNearBuild;
};

// The logit is the sum of the tile's outputs[index] * weight over the calls of visitTerm(index, weight). A
// move also adds the dot product of its origin's query and its target's key.
template <class TermVisitor>
constexpr void forEachTileTerm(LogitContext context, TermVisitor visitTerm) {
  const int table = context.table;
  const int arrivalCount = context.arrivalCount;
  if (table == kBuild) {
    visitTerm(kBuild, 1);
    visitTerm(kBuildPerNeighbor, context.occupiedNeighborCount);
    visitTerm(kBuildIfLast, context.isRisky);
    visitTerm(kBuildAfterBuild, context.isAfterBuild);
    visitTerm(kBuildNearBuild, context.isNearBuild);
    return;
  }
  visitTerm(table + kByCount + std::min(arrivalCount, 2), 1);
  visitTerm(table + kByCoverage + std::min(std::max(arrivalCount - context.threatCount + 2, 0), 3), 1);
  visitTerm(table + kPerNeighbor, context.occupiedNeighborCount);
  visitTerm(table + kIfRisky, context.isRisky);
  if (table == kSpawnTable) visitTerm(table + kAfterBuild, context.isAfterBuild);
  constexpr float kExtraRobotWeight = 0.5F;
  visitTerm((table == kSpawnTable ? kStayTable : table) + kPerRobot,
            kExtraRobotWeight * static_cast<float>(std::max(0, arrivalCount - 2)));
}

}  // namespace turf
