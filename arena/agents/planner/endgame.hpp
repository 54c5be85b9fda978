// Exhaustive search of recycler walls in small endgames.
#pragma once

#include "arena/agents/planner/baseline_context.hpp"

namespace turf {

// If at most maxEndgameSiteCount sites are near the boundary, enumerates the affordable walls of up to 4
// recyclers and builds the one with the largest positive worst-case margin. Unlike sealWonGame, it also finds
// walls behind the front, and walls whose gaps turn to grass before the opponent arrives.
void solveWallEndgame(BaselineContext& context);

}  // namespace turf
