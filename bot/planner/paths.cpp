#include "bot/planner/paths.hpp"

#include <algorithm>

#include "bot/analysis/economy.hpp"
#include "bot/planner/targets.hpp"

namespace turf {
PathGains::PathGains(const PlanningContext& context) {
  constexpr int kMaxOpponentDistance = 24;
  const PlannerParameters& parameters = context.parameters;
  const RowDistance rowDistance(context.state);

  for (Cell cell : context.activeArea - context.territory.reachedFirst[kOpponent]) {
    const bool isClaimed =
        context.state.owned[kMe].contains(cell) || context.orderBuilder.arrivalCounts[cell] > 0;
    if (!isClaimed) unclaimedTiles.set(cell);
    float& gain = tileGains[cell];
    gain =
        parameters.pathRowDistance * rowDistance.getDistance(cell) -
        parameters.pathForward * static_cast<float>(std::min<int>(
                                     context.territory.arrivalTurns[kOpponent][cell], kMaxOpponentDistance));
    if (!isClaimed)
      gain +=
          context.state.owned[kOpponent].contains(cell) ? parameters.pathOpponent : parameters.pathNeutral;
    gain += (context.passability.getPermanentTiles().contains(cell) ? 0 : parameters.pathExpiring) +
            (context.frontLine.boundary.contains(cell) ? parameters.pathBoundary : 0);
    if (isEfficientRecyclerSite(context.state, context.territory, cell))
      gain += isClaimed ? -parameters.pathOwnSite : parameters.pathNewSite;
  }
}

Path claimPath(const PlanningContext& context, const DistanceMap& map, Cell target, float noise,
               PathGains& gains) {
  const float decay = context.parameters.pathDecay;
  // Dynamic programming over the shortest-path DAG, in BFS order from `target`, so that a tile's value is
  // final when it is dequeued.
  CellArray<float> gainToTarget;
  CellArray<int16_t> successor;
  FixedVector<Cell, kMaxTiles> queue;
  Bitboard queued;
  queue.push(target);
  gainToTarget[target] = 0;
  successor[target] = kNoCell;
  Cell firstCell = kNoCell;
  for (int index = 0; index < queue.size(); ++index) {
    const Cell cell = queue[index];
    gainToTarget[cell] = decay * gainToTarget[cell] + gains.tileGains[cell] +
                         (noise > 0 ? noise * context.random.nextFloat() : 0);
    if (map.distances[cell] <= 1) {
      if (firstCell == kNoCell || gainToTarget[cell] > gainToTarget[firstCell]) firstCell = cell;
      continue;
    }
    for (Cell predecessor : getNeighbors(cell)) {
      if (map.distances[predecessor] != map.distances[cell] - 1) continue;
      if (!queued.contains(predecessor)) queue.push(predecessor);
      if (!queued.contains(predecessor) || gainToTarget[cell] > gainToTarget[predecessor]) {
        gainToTarget[predecessor] = gainToTarget[cell];
        successor[predecessor] = static_cast<int16_t>(cell);
      }
      queued.set(predecessor);
    }
  }

  Path path = {firstCell, 0};
  float weight = 1;
  for (Cell cell = firstCell; cell != kNoCell; cell = successor[cell]) {
    // Only the gain for unclaimed tiles is used to compare sets of paths; the other terms would favor long
    // paths.
    const float captureGain = gains.unclaimedTiles.contains(cell) ? context.parameters.pathNeutral : 0;
    gains.unclaimedTiles.clear(cell);
    gains.tileGains[cell] -= captureGain + context.parameters.pathShared;
    path.gain += weight * captureGain;
    weight *= decay;
  }
  return path;
}

}  // namespace turf
