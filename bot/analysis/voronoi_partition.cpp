#include "bot/analysis/voronoi_partition.hpp"

namespace turf {

VoronoiPartition::VoronoiPartition(const State& state, const PassabilityMap& passability,
                                   const ExtraSource& extraSource, bool computeFullReach) {
  std::array<Bitboard, kSeatCount> frontier;
  for (int seat = 0; seat < kSeatCount; ++seat) {
    assignedTiles[seat] = state.owned[seat] & passability.getPassableNextTurn();
    frontier[seat] = state.getStackTiles(seat);
  }
  for (int turnCount = 1; turnCount == 1 || (frontier[0] | frontier[1]).hasAny(); ++turnCount) {
    if (turnCount == extraSource.activationTurn) frontier[extraSource.seat].set(extraSource.cell);
    const Bitboard openTiles = computeFullReach
                                   ? passability.getPassableAfter(turnCount)
                                   : passability.getPassableAfter(turnCount) - reachable[0] - reachable[1];
    for (int seat = 0; seat < kSeatCount; ++seat) {
      frontier[seat] = ((frontier[seat].getAdjacent() | assignedTiles[seat]) & openTiles) - reachable[seat];
      reachable[seat] |= frontier[seat];
    }
    for (int seat = 0; seat < kSeatCount; ++seat) assignedTiles[seat] |= frontier[seat] - reachable[1 - seat];
  }
}

VoronoiPartition::VoronoiPartition(const State& state, const PassabilityMap& passability)
    : VoronoiPartition(state, passability, {}, true) {
  // Average the boundary length over both seats and two horizons (kShortHorizonTurns and the end of the
  // game), so that a line of tied tiles is not counted twice.
  constexpr int kShortHorizonTurns = 3;
  constexpr float kEdgeSetCount = 4;
  for (const Bitboard& openTiles :
       {passability.getPassableAfter(kShortHorizonTurns), passability.getPermanentTiles()}) {
    const Bitboard mutuallyReachable = openTiles & reachable[0] & reachable[1];
    for (const Bitboard& seatTiles : assignedTiles) {
      boundarySize +=
          static_cast<float>(
              ((seatTiles & openTiles).getAdjacent() & (mutuallyReachable - seatTiles)).countCells()) /
          kEdgeSetCount;
    }
  }
  for (Bitboard& seatTiles : assignedTiles) seatTiles &= passability.getPermanentTiles();
}

int VoronoiPartition::predictMargin(const State& state, const PassabilityMap& passability,
                                    const ExtraSource& extraSource) {
  VoronoiPartition partition(state, passability, extraSource, false);
  for (Bitboard& seatTiles : partition.assignedTiles) seatTiles &= passability.getPermanentTiles();
  return partition.computeMargin();
}

}  // namespace turf
