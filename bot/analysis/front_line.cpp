#include "bot/analysis/front_line.hpp"

#include <algorithm>

namespace turf {

FrontLine::FrontLine(const State& state, const Territory& territory) {
  constexpr int kFullWeightTurns = 10;  // minimum lifetime for a weight of 1
  const Bitboard& opponentTiles = territory.reachedFirst[kOpponent];
  boundary = ((territory.reachable[kMe] - opponentTiles) & opponentTiles.getAdjacent()) |
             (territory.contested & territory.reachedFirst[kMe].getAdjacent());
  for (Cell cell : boundary) {
    int maxNeighborLifetime = 0;
    for (Cell next : getNeighbors(cell)) {
      if (!state.recyclers.contains(next))
        maxNeighborLifetime = std::max<int>(maxNeighborLifetime, territory.turnsUntilGrass[next]);
    }
    boundarySize += static_cast<float>(std::min<int>(
                        {maxNeighborLifetime, territory.turnsUntilGrass[cell], kFullWeightTurns})) /
                    kFullWeightTurns;
  }
  for (Cell cell : territory.getMutuallyReachable() & boundary) {
    const int contactTurn =
        std::max(territory.arrivalTurns[kMe][cell], territory.arrivalTurns[kOpponent][cell]);
    if (turnsUntilContact == 0 || contactTurn < turnsUntilContact) turnsUntilContact = contactTurn;
  }
  for (int seat = 0; seat < kSeatCount; ++seat) {
    for (Cell cell : state.getStackTiles(seat)) {
      for (Cell next : Bitboard::fromCell(cell).dilate() & state.getPassableTiles()) {
        reachableRobotCount[seat][next] =
            static_cast<int16_t>(reachableRobotCount[seat][next] + state.robots[cell]);
      }
    }
  }
  threatened = state.getSpawnableTiles(kMe) & state.getStackTiles(kOpponent).getAdjacent();
}

Bitboard findExposedTiles(const State& state, const Territory& territory, Cell cell, int stepCount) {
  const Bitboard openTiles =
      state.getPassableTiles() - territory.reachedFirst[kOpponent] - state.getStackTiles(kMe);
  Bitboard reached = Bitboard::fromCell(cell);
  for (; stepCount > 0; --stepCount) reached |= reached.getAdjacent() & openTiles;
  reached.clear(cell);
  return reached & territory.permanentTiles;
}

}  // namespace turf
