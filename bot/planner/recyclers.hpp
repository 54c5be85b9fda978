// Evaluates recycler sites and builds the profitable ones.
#pragma once

#include "bot/analysis/voronoi_partition.hpp"
#include "bot/planner/planning_context.hpp"

namespace turf {

// Values are in tiles of final margin: the value of the matter yield, minus own tiles lost, plus opponent
// tiles lost.
class RecyclerEvaluator {
 public:
  explicit RecyclerEvaluator(const PlanningContext& context);

  // Recomputes the Voronoi partition with a recycler on `site`.
  float evaluateSite(Cell site) const;
  // Fast approximation that counts only the tiles in the recycler's range.
  float estimateSiteValue(Cell site) const;

 private:
  float computeMatterValue(Cell site, int yieldMatter, float boundarySize) const;
  float computeTileValue(const VoronoiPartition& partition, const PassabilityMap& passability) const;

  const PlanningContext& context_;
  VoronoiPartition currentPartition_;
  float leadValue_ = 0;
  float tileValue_;
};

struct IncomeSite {
  Cell cell = kNoCell;  // kNoCell if no site exceeds the threshold
  float surplus = 0;    // site value minus the income threshold
};
IncomeSite findBestIncomeSite(const PlanningContext& context);

void buildIncomeRecyclers(PlanningContext& context);

}  // namespace turf
