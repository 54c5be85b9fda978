// Target tiles for idle robots and spawns.
#pragma once

#include "bot/planner/planning_context.hpp"

namespace turf {

struct Target {
  Cell cell;
  float cost;            // in steps, excluding the path cost
  float congestionCost;  // cost increase per robot assigned
};
constexpr int kMaxTargets = 64;
using Targets = FixedVector<Target, kMaxTargets>;

Targets listTargets(const PlanningContext& context);

// Distance, in rows, from the mean row of kMe's tiles.
class RowDistance {
 public:
  explicit RowDistance(const State& state);
  float getDistance(Cell cell) const;

 private:
  float meanRow_ = 0;
};

}  // namespace turf
