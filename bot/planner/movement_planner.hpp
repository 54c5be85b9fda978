// The assignment problem of idle robots and spawns to targets, and the paths of a solution.
#pragma once

#include "bot/planner/assignment.hpp"
#include "bot/planner/paths.hpp"

namespace turf {

// The first step of a robot group toward `target`. Spawns have from == kNoCell.
struct MoveAssignment {
  Cell from;
  Cell to;
  Cell target;
  int robotCount;
};

struct MovementPlan {
  FixedVector<MoveAssignment, kMaxRobotGroups> moveAssignments;
  std::array<float, kMaxRobotGroups> pathGains{};  // by robot group; 0 for a group without an order
};

class MovementPlanner {
 public:
  // A robot whose target costs more than `maxCost` gets no order.
  MovementPlanner(const PlanningContext& context, float maxCost);

  const AssignmentProblem& getAssignment() const { return assignment_; }
  // Selects each group's path to its target in `targetIndices`. `noise` is passed to claimPath.
  MovementPlan routeGroups(const TargetIndices& targetIndices, float noise) const;

 private:
  // Robots assigned to one target as a unit. The group size is 1 unless there are at least kTargetGroupCount
  // robots. Spawns have origin kNoCell.
  struct RobotGroup {
    Cell origin;
    int robotCount;
  };

  void addGroups(Cell origin, int robotCount, int groupSize);
  float computeTargetCost(const Target& target, const DistanceMap& map, Cell origin) const;

  const PlanningContext& context_;
  float maxCost_;
  const PlannerParameters& parameters_;
  Targets targets_;
  AssignmentProblem assignment_;
  PathGains gains_;
  FixedVector<RobotGroup, kMaxRobotGroups> groups_;
};

}  // namespace turf
