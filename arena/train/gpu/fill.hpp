// The device's version of Observation::planFillOrders.
#pragma once

#include "arena/train/gpu/territory.hpp"
#include "bot/planner/fill.hpp"

namespace turf::gpu {

// The change of a seat's robot count on each cell.
struct RobotDeltas {
  int16_t counts[kGridSize];
};

// It removes the robots that it moves from maps.view.
class FillPlanner {
 public:
  TURF_DEVICE FillPlanner(const TerritoryBoards& boards, Board activeArea, TerritoryMaps& maps,
                          CellBytes& distances, RobotDeltas& deltas)
      : maps_(maps),
        distances_(distances),
        deltas_(deltas),
        matter_(maps.view.matter[kMe]),
        isLeading_(countCells(boards.owned[kMe]) > countCells(boards.owned[kOpponent])),
        owned_(boards.owned[kMe]),
        surviving_(getPassableAfter(maps, 1)),
        area_(floodFill(owned_ - boards.recyclers - activeArea, surviving_ - activeArea)),
        stacks_(boards.stacks[kMe] & area_) {}

  // Returns the matter that is left.
  TURF_DEVICE int planOrders() {
    forEachIndex(kGridSize, [&](int cell) { deltas_.counts[cell] = 0; });
    if (!hasAny(area_)) return matter_;
    const Board permanent = getPassableAfter(maps_, kMaxScrap) & area_;
    Board targets = permanent - owned_ - claimIslands(permanent - floodFill(permanent & owned_, permanent));
    const bool maySpawn = !isLeading_ && isFillUrgent(maps_.view, countCells(targets));
    while (hasAny(targets)) {
      const int goal = sendRobot(targets, maySpawn);
      if (goal == kNoCell) break;
      targets = targets - makeBoard(goal);
    }
    evacuateStacks();
    return matter_;
  }

 private:
  TURF_DEVICE int getPredecessor(int cell) const {
    for (int direction = 0; direction < kDirectionCount; ++direction) {
      if (distances_[getNeighbor(cell, direction)] == distances_[cell] - 1)
        return getNeighbor(cell, direction);
    }
    return kNoCell;
  }

  // Moves or spawns one robot toward the nearest of `goals`, and returns that cell or kNoCell.
  TURF_DEVICE int sendRobot(Board goals, bool maySpawn) {
    const Board spawnTiles = maySpawn && matter_ >= kPurchaseCost ? owned_ & area_ & surviving_ : Board{};
    const Board nearestGoals =
        computeDistances(maps_, distances_, kInfiniteTurns, stacks_, spawnTiles, goals);
    if (!hasAny(nearestGoals)) return kNoCell;
    const int goal = getFirstCell(nearestGoals);
    int step = goal;
    while (distances_[step] > 1) step = getPredecessor(step);
    const int origin = getPredecessor(step);
    runOnce([&] {
      ++deltas_.counts[step];
      if (origin == kNoCell) return;
      --deltas_.counts[origin];
      --maps_.view.robots[origin];
    });
    if (origin == kNoCell) {
      matter_ -= kPurchaseCost;
    } else if (maps_.view.robots[origin] == 0) {
      stacks_ = stacks_ - makeBoard(origin);
    }
    return goal;
  }

  // Sends one robot to each island, the largest first, and returns their goals.
  TURF_DEVICE Board claimIslands(Board islands) {
    Board goals;
    while (hasAny(islands)) {
      Board largest;
      for (Board remaining = islands; hasAny(remaining);) {
        const Board island = popComponent(remaining);
        if (countCells(island) > countCells(largest)) largest = island;
      }
      int goal = kNoCell;
      for (int attempt = 0; attempt < 2 && goal == kNoCell; ++attempt) goal = sendRobot(largest, attempt > 0);
      goals = goals | makeBoard(goal);
      islands = islands - largest;
    }
    return goals;
  }

  TURF_DEVICE void evacuateStacks() {
    for (Board remaining = stacks_ - surviving_; hasAny(remaining);) {
      const int cell = getFirstCell(remaining);
      remaining = remaining - makeBoard(cell);
      const Board exits = getAdjacent(makeBoard(cell)) & surviving_;
      if (!hasAny(exits)) continue;
      const int target = getFirstCell(exits);
      runOnce([&] {
        deltas_.counts[target] += maps_.view.robots[cell];
        deltas_.counts[cell] -= maps_.view.robots[cell];
      });
    }
  }

  TerritoryMaps& maps_;
  CellBytes& distances_;
  RobotDeltas& deltas_;
  int matter_;
  bool isLeading_;
  Board owned_;
  Board surviving_;
  Board area_;
  Board stacks_;
};

}  // namespace turf::gpu
