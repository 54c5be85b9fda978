#include "bot/planner/movement.hpp"

#include <algorithm>

#include "bot/planner/movement_planner.hpp"

namespace turf {
namespace {

void assignMoves(PlanningContext& context, float maxCost) {
  if (!context.activeArea.hasAny()) return;
  const MovementPlan movementPlan = context.selectMovementPlan(MovementPlanner(context, maxCost));
  for (const MoveAssignment& moveAssignment : movementPlan.moveAssignments) {
    if (moveAssignment.from == kNoCell) {
      context.orderBuilder.addSpawn(moveAssignment.to, moveAssignment.robotCount);
    } else {
      context.orderBuilder.addMove(moveAssignment.from, getDirection(moveAssignment.from, moveAssignment.to),
                                   moveAssignment.robotCount);
    }
  }
}

}  // namespace

void planMovesAndSpawns(PlanningContext& context) { assignMoves(context, kUnreachableCost / 2); }

void reassignReleasedRobots(PlanningContext& context) {
  if (!context.parameters.enableSecondPass) return;
  OrderBuilder& orderBuilder = context.orderBuilder;
  bool hasReleasedRobots = false;
  for (Cell cell : context.state.getStackTiles(kMe)) {
    const int releasedCount = std::min<int>(
        {orderBuilder.moveCounts[cell][kStay], orderBuilder.spawnCounts[cell],
         orderBuilder.arrivalCounts[cell] - context.frontLine.reachableRobotCount[kOpponent][cell]});
    if (releasedCount <= 0) continue;
    orderBuilder.addMove(cell, kStay, -releasedCount);
    hasReleasedRobots = true;
  }
  if (hasReleasedRobots) assignMoves(context, context.parameters.releasedRobotMaxCost);
}

void evacuateExpiringTiles(PlanningContext& context) {
  for (Cell cell :
       (context.state.getStackTiles(kMe) & context.activeArea) - context.passability.getPassableNextTurn()) {
    const Bitboard exits = context.findDestinations(cell);
    if (exits.hasAny())
      context.orderBuilder.addMove(cell, getDirection(cell, exits.getFirstCell()),
                                   context.orderBuilder.idleCounts[cell]);
  }
}

}  // namespace turf
