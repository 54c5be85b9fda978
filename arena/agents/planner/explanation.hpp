// The planner's analysis of a position and the reason for each order, for `turf explain` and the viewer.
#pragma once

#include <string>
#include <vector>

#include "arena/agents/analysis/regions.hpp"
#include "arena/agents/planner/lookahead.hpp"
#include "bot/planner/defense.hpp"
#include "bot/planner/targets.hpp"

namespace turf {

struct SiteValue {
  Cell cell;
  float value;  // in tiles of final margin
};

// Analysis of the position before any stage has run.
struct PlannerAnalysis {
  explicit PlannerAnalysis(const State& view, const BaselineParameters& parameters = {});

  Territory territory;
  FrontLine frontLine;
  OpponentStackClasses opponentStacks;
  std::vector<Region> regions;
  float materialLead = 0;                 // in robots
  std::vector<CoverageRequest> requests;  // by decreasing value
  std::vector<Target> targets;            // by increasing cost
  std::vector<SiteValue> siteValues;      // by decreasing value
};

// A move with from == to holds the tile. A negative amount cancels an order of an earlier stage.
struct ExplainedOrder {
  Order order;
  std::string reason;
};

// A stage that had no effect has an empty `note` and no `decisions`.
struct StageReport {
  std::string stageName;
  std::string note;
  std::vector<ExplainedOrder> decisions;
};

// Returns one report per stage, in execution order, then one for the fallback moves. The decisions sum to the
// orders of `variant`.
std::vector<StageReport> explainOrders(const State& view, PlannerVariant variant);

// Formats `cell` as "(x, y)".
std::string formatCellCoordinates(Cell cell);

}  // namespace turf
