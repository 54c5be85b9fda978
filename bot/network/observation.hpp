// The network's input: the graph of the active tiles of a position, from the perspective of seat kMe.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bot/analysis/territory.hpp"
#include "bot/network/layout.hpp"
#include "engine/orders.hpp"
#include "engine/state.hpp"

namespace turf {

struct Observation {
  explicit Observation(const State& view);

  // 0 means that the outcome is decided: the game is over, or only filling remains.
  int getTileCount() const { return static_cast<int>(cells.size()); }
  int getDecidedMargin() const {
    return decidedTiles[kMe].countCells() - decidedTiles[kOpponent].countCells();
  }
  // Returns the planner's orders for the regions outside activeArea. Subtracts their cost from matterBudget.
  Orders planFillOrders();

  State state;
  int matterBudget;  // for purchases in activeArea
  Territory territory;
  Bitboard activeArea;                            // regions that both seats can reach
  std::array<Bitboard, kSeatCount> decidedTiles;  // each seat's final tiles outside activeArea

  std::vector<Cell> cells;
  CellArray<int16_t> nodeIndex;  // index in `cells`; getTileCount() if inactive
  std::vector<std::array<int16_t, kDirectionCount>> adjacency;  // nodeIndex of each tile's neighbors
  std::vector<int16_t> features;                                // getTileCount() x kFeatureCount
};

}  // namespace turf
