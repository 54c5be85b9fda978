#include "bot/planner/seal.hpp"

#include "bot/analysis/voronoi_partition.hpp"

namespace turf {

int computeWorstCaseMargin(const PlanningContext& context, const Bitboard& wall) {
  PassabilityMap passability = context.passability;
  for (Cell site : wall) passability.addRecycler(context.state, site);
  const Bitboard opponentTiles =
      VoronoiPartition(context.state, passability).reachable[kOpponent] & passability.getPermanentTiles();
  const Bitboard remaining = passability.getPermanentTiles() - opponentTiles;
  return (remaining & context.state.owned[kMe]).floodFill(remaining).countCells() -
         opponentTiles.countCells();
}

Bitboard findFrontWall(const PlanningContext& context) {
  const Bitboard sites = context.state.getBuildableTiles(kMe) & context.passability.getPassableNextTurn();
  return sites & context.state.getSpawnableTiles(kOpponent)
                     .floodFill(context.passability.getPassableNextTurn() - sites)
                     .getAdjacent();
}

void sealWonGame(PlanningContext& context) {
  const int affordableCount = context.orderBuilder.countAffordablePurchases();
  if (!context.parameters.enableSealing || affordableCount == 0 || !context.activeArea.hasAny()) return;
  Bitboard wall = findFrontWall(context);
  constexpr int kMaxRemovedSites = 4;
  if (wall.countCells() > affordableCount + kMaxRemovedSites) return;
  int margin = computeWorstCaseMargin(context, wall);
  // Greedily remove the site whose removal costs the least margin, until the wall is affordable.
  while (wall.countCells() > affordableCount && margin > 0) {
    Bitboard bestWall;
    margin = 0;
    for (Cell site : wall) {
      const int marginWithoutSite = computeWorstCaseMargin(context, wall - Bitboard::fromCell(site));
      if (marginWithoutSite <= margin) continue;
      margin = marginWithoutSite;
      bestWall = wall - Bitboard::fromCell(site);
    }
    wall = bestWall;
  }
  if (margin <= 0) return;
  for (Cell site : wall) context.buildRecycler(site);
}

}  // namespace turf
