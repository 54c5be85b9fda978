// Recycler yields, and the conversion of material into a tile margin.
#pragma once

#include "bot/analysis/territory.hpp"

namespace turf {

struct RecyclerYield {
  int matter = 0;           // lifetime total, excluding what the seat's other recyclers will collect
  Bitboard destroyedTiles;  // permanent tiles that it turns to grass, including its own
};

RecyclerYield computeRecyclerYield(const State& state, const Territory& territory, int seat, Cell site);

// Returns whether a recycler on `site` destroys no other tile and yields at least 2 * kCost matter.
bool isEfficientRecyclerSite(const State& state, const Territory& territory, Cell site);

// Returns the sum of the seat's robots, matter and future recycler yield, in units of robots.
float computeMaterial(const State& state, int seat);

// Predicts the final tile margin from a material lead. The curve is a sigmoid, so the marginal value of
// matter is low for a player far ahead or far behind.
struct MaterialModel {
  float plateauPerTile;    // asymptotic margin per boundary tile
  float plateauPerSquare;  // asymptotic margin per squared boundary size
  float leadBase;          // lead, in robots, that reaches 71% of the asymptote
  float leadPerTile;       // increase of leadBase per boundary tile
  float leadPerTurn;       // increase of leadBase per turn until contact

  float predictTileMargin(float lead, float boundarySize, int distance) const;
};

// Fitted to the plateaus that the contest's winner published.
constexpr MaterialModel kPublishedMaterialModel = {2.3F, 0.46F, 2, 1, 0.3F};

}  // namespace turf
