// The PlanningContext of @planner, with the state of the stages that are not submitted.
#pragma once

#include <vector>

#include "arena/agents/planner/baseline_parameters.hpp"
#include "bot/planner/movement_planner.hpp"

namespace turf {

// A line behind the boundary that is defended instead of it. This is the only planner state that persists
// between turns.
struct RetreatState {
  Bitboard chokeTiles;
  Bitboard abandonedTiles;  // tiles in front of chokeTiles
  int reviewTurn = 0;       // turn on which the retreat is reevaluated
};

struct BaselineContext : PlanningContext {
  BaselineContext(const State& initialState, const BaselineParameters& plannerParameters, Random& generator);

  // Returns the minimum-cost plan among repeatCount solutions with random noise on the costs, or the solution
  // without noise if repeatCount is 0. Appends it to moveAssignments.
  MovementPlan selectMovementPlan(const MovementPlanner& movementPlanner) override;

  const BaselineParameters& baselineParameters;  // the same object as `parameters`
  RetreatState retreatState;
  std::vector<MoveAssignment> moveAssignments;
  // Matter reserved for the income and expansion stages, and unavailable to earlier stages.
  int incomeBudget = 0;
  int expansionBudget = 0;
};

}  // namespace turf
