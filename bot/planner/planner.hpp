// The heuristic planner: a pipeline of stages in decreasing order of urgency, which compute all orders of one
// turn. Each stage may add orders or do nothing.
#pragma once

#include <array>

#include "bot/planner/planning_context.hpp"

namespace turf {

using PlannerStage = void (*)(PlanningContext&);

constexpr int kPlannerStageCount = 8;
std::array<PlannerStage, kPlannerStageCount> getPlannerStages();

// Returns legal orders for kMe, in which every move is a single step. Draws no number from `random`.
Orders planTurn(const State& state, const PlannerParameters& parameters, Random& random);

}  // namespace turf
