// Assigns robots to tiles that can be attacked this turn, and to pushes (advances) of comparable value.
#pragma once

#include "bot/planner/planning_context.hpp"

namespace turf {

// A request for `robotCount` robots to end the turn on `cell`.
struct CoverageRequest {
  Cell cell;
  int robotCount;
  float value;  // value of the next robot assigned
  float decay;  // factor applied to `value` after each robot
};
using CoverageRequests = FixedVector<CoverageRequest, kMaxTiles>;

CoverageRequests listCoverageRequests(const PlanningContext& context);

// Assigns one more robot to `cell` without reducing the coverage of any other tile, by an augmenting path as
// in bipartite matching. The path ends at an idle robot or, if `allowSpawn`, at a spawn. Serving requests in
// decreasing order of value covers the feasible set of maximum value.
bool assignRobotByAugmentingPath(PlanningContext& context, Cell cell, bool allowSpawn);

void satisfyRequests(PlanningContext& context, CoverageRequests requests);
void planDefense(PlanningContext& context);

// Keeps robots off own tiles where next turn's attackers can outnumber the defenders, because a recycler can
// only be built on an empty tile.
void reserveRecyclerSites(PlanningContext& context);

}  // namespace turf
