#include "engine/bitboard.hpp"

#include <gtest/gtest.h>

#include <set>

#include "engine/random.hpp"
#include "test/support/board.hpp"

namespace turf {
namespace {

std::set<Cell> toCellSet(const Bitboard& tiles) {
  std::set<Cell> cells;
  for (Cell cell : tiles) cells.insert(cell);
  return cells;
}

TEST(Bitboard, MatchesStdSet) {
  Random random(1);
  for (int size = 0; size < 100; ++size) {
    Bitboard tiles;
    std::set<Cell> cells;
    std::set<Cell> adjacent;
    for (int i = 0; i < size; ++i) {
      const int index = random.nextInt(kMaxTiles);
      const Cell cell = toCell(index % kMaxWidth, index / kMaxWidth);
      tiles.set(cell);
      cells.insert(cell);
      for (Cell next : getNeighbors(cell)) adjacent.insert(next);
    }
    EXPECT_EQ(toCellSet(tiles), cells);
    EXPECT_EQ(tiles.countCells(), cells.size());
    EXPECT_EQ(toCellSet(tiles.getAdjacent()), adjacent);
  }
}

TEST(Bitboard, FloodFillStopsAtGrassWithoutWrapping) {
  Bitboard passable = parseBoard("8 8 . 8 \n . 8 . 8").land;
  passable.set(toCell(kMaxWidth - 1, 0));
  passable.set(toCell(0, 1));
  EXPECT_EQ(toCellSet(Bitboard::fromCell(toCell(0, 0)).floodFill(passable)),
            (std::set{toCell(0, 0), toCell(1, 0), toCell(0, 1), toCell(1, 1)}));
}

}  // namespace
}  // namespace turf
