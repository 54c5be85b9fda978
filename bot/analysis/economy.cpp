#include "bot/analysis/economy.hpp"

#include <algorithm>
#include <cmath>

namespace turf {
namespace {

// Returns the number of turns in which `cell` yields matter to the owner of `recyclers`.
int countHarvestTurns(const State& state, const Bitboard& recyclers, Cell cell) {
  uint8_t maxRecyclerScrap = recyclers.contains(cell) ? state.scrap[cell] : 0;
  for (Cell next : getNeighbors(cell)) {
    if (recyclers.contains(next)) maxRecyclerScrap = std::max(maxRecyclerScrap, state.scrap[next]);
  }
  return std::min(maxRecyclerScrap, state.scrap[cell]);
}

}  // namespace

RecyclerYield computeRecyclerYield(const State& state, const Territory& territory, int seat, Cell site) {
  const Bitboard recyclers = state.recyclers & state.owned[seat];
  RecyclerYield recyclerYield;
  for (Cell cell : {site, site - 1, site + 1, site - kStride, site + kStride}) {
    if (state.scrap[cell] == 0) continue;
    const int turnCount = std::min(state.scrap[cell], state.scrap[site]);
    recyclerYield.matter += std::max(0, turnCount - countHarvestTurns(state, recyclers, cell));
    if (state.scrap[cell] == turnCount && territory.permanentTiles.contains(cell))
      recyclerYield.destroyedTiles.set(cell);
  }
  return recyclerYield;
}

bool isEfficientRecyclerSite(const State& state, const Territory& territory, Cell site) {
  int matter = state.scrap[site];
  for (Cell next : getNeighbors(site)) {
    if (!territory.permanentTiles.contains(next)) continue;
    if (state.scrap[next] <= state.scrap[site]) return false;
    matter += state.scrap[site];
  }
  return matter >= 2 * kPurchaseCost;
}

float computeMaterial(const State& state, int seat) {
  const Bitboard recyclers = state.recyclers & state.owned[seat];
  int matter = state.matter[seat] + kPurchaseCost * state.countRobots(seat);
  for (Cell cell : state.getHarvestedTiles(seat)) matter += countHarvestTurns(state, recyclers, cell);
  return static_cast<float>(matter) / kPurchaseCost;
}

float MaterialModel::predictTileMargin(float lead, float boundarySize, int distance) const {
  const float scale = leadBase + leadPerTile * boundarySize + leadPerTurn * static_cast<float>(distance);
  // The sigmoid uses sqrt because, unlike tanh, it rounds identically in every standard library.
  return (plateauPerTile + plateauPerSquare * boundarySize) * boundarySize * lead /
         std::sqrt(scale * scale + lead * lead);
}

}  // namespace turf
