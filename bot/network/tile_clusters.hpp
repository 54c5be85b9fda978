// Merges similar tiles behind the fronts, so that the network computes one row for all of them.
//
// The positions of one search differ mostly at the fronts. Tiles elsewhere that the network represents alike
// at the root stay alike in its descendants, so their mean stands for them at a fraction of the cost.
#pragma once

#include <cstdint>
#include <vector>

#include "bot/network/observation.hpp"

namespace turf {

// A partition of an observation's tiles into the rows of the network's matrices. Rows are in the order of
// their first tiles.
struct RowMap {
  // Tile i shares the row of tile leaders[i], which is at most i.
  explicit RowMap(const std::vector<int>& leaders);

  int getRowCount() const { return static_cast<int>(rows.size()); }

  struct Row {
    int firstTile;
    int tileCount;
    int16_t tileWeight;  // 1 / tileCount, in Q15
  };
  std::vector<Row> rows;
  std::vector<int> tileRows;   // each tile's row, followed by getRowCount() for a missing neighbor
  std::vector<int> nextTiles;  // a linked list of each row's tiles, which ends in 0
};

class TileClusters {
 public:
  // Merges no tiles.
  TileClusters() = default;
  // `embeddings` is the network's trunk for `root`. Tiles merge if their Euclidean distance in it is below
  // `tolerance` times the square root of their distance behind the front.
  TileClusters(const Observation& root, const std::vector<int16_t>& embeddings, float tolerance);

  // `observation` must be of the root's seat. Tiles at a robot, or that changed since the root, are not
  // merged.
  RowMap mapRows(const Observation& observation) const;

 private:
  static constexpr int kPropertyCount = 1 + 2 * kSeatCount;
  static std::array<Bitboard, kPropertyCount> listProperties(const Observation& observation);

  std::array<Bitboard, kPropertyCount> rootProperties_;
  Bitboard clusteredTiles_;
  CellArray<Cell> leaders_{};  // the first cell of each clustered tile's cluster
};

}  // namespace turf
