#include "bot/analysis/territory.hpp"

#include <gtest/gtest.h>

#include "engine/step.hpp"
#include "test/support/board.hpp"
#include "test/support/positions.hpp"

namespace turf {
namespace {

TEST(Territory, CountsASpawnAsOneTurn) {
  const Territory territory(parseBoard("8a1 8 8 8 8 8b"));
  EXPECT_EQ(territory.arrivalTurns[kMe][toCell(3, 0)], 3);
  EXPECT_EQ(territory.arrivalTurns[kOpponent][toCell(3, 0)], 3);
  EXPECT_EQ(territory.contested, Bitboard::fromCell(toCell(3, 0)));
}

TEST(Territory, ExcludesPathsThroughExpiredTiles) {
  EXPECT_EQ(Territory(parseBoard("8a1 8 2 8\n. . 9B .")).arrivalTurns[kMe][toCell(3, 0)], kInfiniteTurns);
  EXPECT_EQ(Territory(parseBoard("8a1 8 3 8\n. . 9B .")).arrivalTurns[kMe][toCell(3, 0)], 3);
}

TEST(Territory, TurnsUntilGrassMatchesSimulation) {
  forEachRandomTurn(2, [](State state, const Orders& /*seat0*/, const Orders& /*seat1*/) {
    const Territory territory(state);
    for (int turnCount = 1; turnCount <= kMaxScrap; ++turnCount) {
      const Bitboard previousLand = state.land;
      applyResolvedOrders(state, {}, {});
      for (Cell cell : previousLand - state.land) ASSERT_EQ(territory.turnsUntilGrass[cell], turnCount);
    }
    ASSERT_EQ(state.land, territory.permanentTiles);
  });
}

}  // namespace
}  // namespace turf
