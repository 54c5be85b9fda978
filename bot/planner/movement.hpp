// Assigns idle robots to targets, and spends the remaining matter on spawns.
#pragma once

#include "bot/planner/planning_context.hpp"

namespace turf {

// A spawn is modeled as a move from a virtual tile adjacent to all own tiles, so moves and spawns form one
// assignment problem.
void planMovesAndSpawns(PlanningContext& context);

// Reassigns robots that were ordered to hold a tile that a spawn now defends.
void reassignReleasedRobots(PlanningContext& context);

// Moves the remaining idle robots off tiles that turn to grass this turn.
void evacuateExpiringTiles(PlanningContext& context);

}  // namespace turf
