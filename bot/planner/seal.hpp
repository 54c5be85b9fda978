// Separates the two seats with a recycler wall when that guarantees a win.
#pragma once

#include "bot/planner/planning_context.hpp"

namespace turf {

// Returns kMe's margin after building `wall`, assuming that the opponent captures every tile it can reach and
// kMe only the remaining tiles connected to its own.
int computeWorstCaseMargin(const PlanningContext& context, const Bitboard& wall);
// Returns the buildable sites nearest to the opponent that separate it from kMe's other tiles.
Bitboard findFrontWall(const PlanningContext& context);

// Builds a wall of recyclers if it is affordable and its worst-case margin is positive.
void sealWonGame(PlanningContext& context);

}  // namespace turf
