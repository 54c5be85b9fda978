#include "arena/agents/planner/endgame.hpp"

#include <algorithm>
#include <bit>

#include "bot/planner/seal.hpp"

namespace turf {

void solveWallEndgame(BaselineContext& context) {
  // A seat that is behind in the Voronoi partition has no winning wall.
  if (context.normalizedTileLead < 0 || !context.activeArea.hasAny() || !context.orders.empty()) return;
  constexpr int kMaxWallSize = 4;
  const int maxWallSize = std::min(context.orderBuilder.countAffordablePurchases(), kMaxWallSize);
  const Bitboard sites = findFrontWall(context).dilate() & context.state.getBuildableTiles(kMe) &
                         context.passability.getPassableNextTurn();
  if (sites.countCells() > context.baselineParameters.maxEndgameSiteCount) return;

  Bitboard bestWall;
  int bestMargin = std::max(0, computeWorstCaseMargin(context, bestWall));
  for (unsigned subset = 1; subset < 1U << sites.countCells(); ++subset) {
    if (std::popcount(subset) > maxWallSize) continue;
    Bitboard wall;
    unsigned remainingBits = subset;
    for (Cell site : sites) {
      if (remainingBits % 2 != 0) wall.set(site);
      remainingBits /= 2;
    }
    const int margin = computeWorstCaseMargin(context, wall);
    if (margin <= bestMargin) continue;
    bestMargin = margin;
    bestWall = wall;
  }
  for (Cell site : bestWall) context.buildRecycler(site);
}

}  // namespace turf
