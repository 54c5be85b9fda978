// State shared by the planner stages of one turn: the position analysis and the orders so far.
#pragma once

#include <map>

#include "bot/analysis/front_line.hpp"
#include "bot/planner/order_builder.hpp"
#include "bot/planner/parameters.hpp"
#include "engine/random.hpp"

namespace turf {

class MovementPlanner;
struct MovementPlan;

struct PlanningContext {
  PlanningContext(const State& initialState, const PlannerParameters& plannerParameters, Random& generator);
  virtual ~PlanningContext() = default;

  // Solves the movement stages' assignment problem. The default is the greedy solution, without noise.
  virtual MovementPlan selectMovementPlan(const MovementPlanner& movementPlanner);

  // Orders a recycler on `site` and recomputes the position analysis.
  void buildRecycler(Cell site);
  // Returns whether a recycler on `site` is legal, affordable and destroys no own robots this turn.
  bool canBuild(Cell site) const;
  // Returns the tiles on which a robot at `from` may end the turn.
  Bitboard findDestinations(Cell from) const;
  // Returns BFS distances from the stack of either seat at `origin`, or from own spawn tiles if `origin` is
  // kNoCell. Staying counts as one turn. Results are cached until the next buildRecycler.
  const DistanceMap& getDistancesFrom(Cell origin) const;

  // Returns the tiles from which a robot can reach `cell` in at most `stepCount` steps.
  Bitboard findTilesWithin(int stepCount, Cell cell) const;
  static float countNeighborsIn(Cell cell, const Bitboard& tiles);
  // Returns the distance-discounted count of tiles that `defender` can lose if the other seat enters `cell`.
  float computeTilesAtRisk(int defender, Cell cell) const;
  // Returns the square root of the difference in Voronoi margin between kMe reaching `cell` one turn earlier
  // and the opponent doing so.
  float computeTempoValue(Cell cell) const;
  // Returns the weighted yield, in robots, of a recycler of `seat` on `cell`, minus its net tile loss.
  float computeSiteQuality(int seat, Cell cell) const;
  // Returns the predicted tile margin for a lead of materialLead + leadBias + `extraMaterial`.
  float computeLeadValue(float extraMaterial, float boundarySize) const;

  const PlannerParameters& parameters;
  Random& random;
  State state;  // includes the recyclers ordered so far
  Territory territory;
  PassabilityMap passability;
  FrontLine frontLine;
  Bitboard activeArea;       // computed at the start of the turn
  float materialLead;        // in robots
  float normalizedTileLead;  // Voronoi margin, normalized to (-1, 1)
  Bitboard reservedSites;    // kept empty for a recycler next turn
  // Constraints for additional stages to set. The stages of getPlannerStages only read them.
  Bitboard forbiddenTiles;  // not entered
  Bitboard abandonedTiles;  // neither defended nor targeted
  Bitboard chokeTiles;      // targeted in addition to the boundary
  OrderBuilder orderBuilder;
  Orders orders;  // final orders: builds, and all orders outside activeArea

 private:
  mutable std::map<Cell, DistanceMap> distanceCache_;
  mutable std::map<Cell, float> tempoValueCache_;
};

}  // namespace turf
