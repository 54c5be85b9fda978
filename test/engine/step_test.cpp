#include "engine/step.hpp"

#include <gtest/gtest.h>

#include "engine/protocol.hpp"
#include "engine/referee/referee.hpp"
#include "engine/resolver.hpp"
#include "test/support/board.hpp"
#include "test/support/positions.hpp"

namespace turf {
namespace {

constexpr int kRandomGameCount = 12;

TEST(ApplyResolvedOrders, CancelsRobotsAndKeepsOwnerOnTie) {
  State state = parseBoard("8a3 8b 8b3 \n 8a2 8 8b1");
  Orders ownOrders;
  Orders opponentOrders;
  for (int y = 0; y < 2; ++y) {
    ownOrders.addMove(toCell(0, y), toCell(1, y), state.robots[toCell(0, y)]);
    opponentOrders.addMove(toCell(2, y), toCell(1, y), state.robots[toCell(2, y)]);
  }
  applyResolvedOrders(state, ownOrders, opponentOrders);
  EXPECT_TRUE(isSameBoard(state, parseBoard("8a 8b 8b \n 8a 8a1 8b", 20, 20)));
}

TEST(ApplyResolvedOrders, SwapsRobotsWithoutCombat) {
  State state = parseBoard("8a1 8b2");
  Orders ownOrders;
  Orders opponentOrders;
  ownOrders.addMove(toCell(0, 0), toCell(1, 0), 1);
  opponentOrders.addMove(toCell(1, 0), toCell(0, 0), 2);
  applyResolvedOrders(state, ownOrders, opponentOrders);
  EXPECT_TRUE(isSameBoard(state, parseBoard("8b2 8a1", 20, 20)));
}

TEST(ApplyResolvedOrders, RecyclesSharedTileOnceAndCreditsBothSeats) {
  State state = parseBoard("1a4 5A 5 5B 5b");
  applyResolvedOrders(state, {}, {});
  EXPECT_TRUE(isSameBoard(state, parseBoard(". 4A 4 4B 4b", 23, 23)));
}

TEST(ApplyResolvedOrders, TerminatesAtNoProgressLimit) {
  State state = parseBoard("8a1 8b1");
  while (!state.isTerminal()) applyResolvedOrders(state, {}, {});
  EXPECT_EQ(state.turn, kMaxNoProgressTurns);
}

TEST(ResolveAndApplyOrders, RoutesAroundNewRecycler) {
  State state = parseBoard("8a1 8b 8 8 \n 8 8 8 8 \n 8 8 8 8");
  Orders ownOrders;
  Orders opponentOrders;
  ownOrders.addMove(toCell(0, 0), toCell(1, 0), 1);
  opponentOrders.addBuild(toCell(1, 0));
  resolveAndApplyOrders(state, ownOrders, opponentOrders);
  EXPECT_EQ(state.getRobotCount(kMe, toCell(0, 1)), 1);
}

void expectConsistent(const State& state) {
  State rebuilt = state;
  rebuilt.land = rebuilt.occupied = {};
  for (int y = 0; y < state.height; ++y) {
    for (Cell cell = toCell(0, y); cell < toCell(state.width, y); ++cell) {
      rebuilt.setTile(cell, state.scrap[cell], kNoOwner, std::max<int>(0, state.robots[cell]));
    }
  }
  EXPECT_TRUE(isSameBoard(state, rebuilt));
  const Bitboard owned = state.owned[0] | state.owned[1];
  EXPECT_FALSE((state.owned[0] & state.owned[1]).hasAny());
  EXPECT_FALSE((owned - state.land).hasAny());
  EXPECT_FALSE(((state.recyclers | state.occupied) - owned).hasAny());
  EXPECT_FALSE((state.recyclers & state.occupied).hasAny());
}

TEST(RandomPlay, PreservesInvariants) {
  forEachRandomTurn(kRandomGameCount, [](const State& before, const Orders& seat0, const Orders& seat1) {
    State after = before;
    resolveAndApplyOrders(after, seat0, seat1);
    expectConsistent(after);
    const Bitboard inRange = (before.recyclers | after.recyclers | (before.land - after.land)).dilate();
    for (Cell cell : before.land) {
      const int scrapLoss = before.scrap[cell] - after.scrap[cell];
      if (scrapLoss != 0 && (scrapLoss != 1 || !inRange.contains(cell)))
        ADD_FAILURE() << "cell " << cell << " lost " << scrapLoss;
    }
    for (int seat = 0; seat < kSeatCount; ++seat) {
      const auto computeTotalMatter = [&](const State& state) {
        return state.matter[seat] + kPurchaseCost * state.countRobots(seat);
      };
      EXPECT_GE(after.matter[seat], kBaseIncome);
      EXPECT_LE(computeTotalMatter(after),
                computeTotalMatter(before) + kBaseIncome + (inRange & before.land).countCells());
      EXPECT_FALSE(
          (after.owned[seat] - before.owned[seat] - before.getStackTiles(seat).getAdjacent()).hasAny());
    }
  });
}

TEST(RandomPlay, ResolverMatchesRefereeOnFormattedOrders) {
  forEachRandomTurn(kRandomGameCount, [](State state, const Orders& seat0, const Orders& seat1) {
    Referee fromText(state);
    fromText.playTurn(parseResponse(formatOrders(seat0)), parseResponse(formatOrders(seat1)));
    Referee direct(state);
    direct.playTurn(toResponse(seat0), toResponse(seat1));
    resolveAndApplyOrders(state, seat0, seat1);
    EXPECT_TRUE(isSamePosition(fromText.getState(), state));
    EXPECT_TRUE(isSamePosition(direct.getState(), state));
  });
}

// Reflects a state and its orders (mirror or 180-degree rotation) and swaps the seats.
class Mirror {
 public:
  Mirror(const State& state, bool rotated) : width_(state.width), height_(state.height), rotated_(rotated) {}

  State reflect(const State& state) const {
    State mirroredState;
    mirroredState.width = width_;
    mirroredState.height = height_;
    mirroredState.turn = state.turn;
    mirroredState.noProgressTurnsLeft = state.noProgressTurnsLeft;
    mirroredState.matter = state.matter;
    for (Cell cell : state.land) {
      mirroredState.setTile(reflect(cell), state.scrap[cell], state.getOwner(cell), state.robots[cell],
                            state.recyclers.contains(cell));
    }
    return mirroredState.toPerspective(1);
  }
  Orders reflect(Orders orders) const {
    for (Order& order : orders) {
      order.from = static_cast<int16_t>(reflect(order.from));
      order.to = static_cast<int16_t>(reflect(order.to));
    }
    return orders;
  }

 private:
  Cell reflect(Cell cell) const {
    return toCell(width_ - 1 - getColumn(cell), rotated_ ? height_ - 1 - getRow(cell) : getRow(cell));
  }

  int width_;
  int height_;
  bool rotated_;
};

TEST(RandomPlay, TransitionIsSymmetricInSeatAndDirection) {
  forEachRandomTurn(kRandomGameCount, [](const State& state, const Orders& seat0, const Orders& seat1) {
    Referee referee(state);
    referee.playTurn(toResponse(seat0), toResponse(seat1));
    const Mirror mirror(state, state.turn % 2 == 0);
    State mirroredState = mirror.reflect(state);
    applyResolvedOrders(mirroredState, mirror.reflect(referee.getLastOutcome(1).executedOrders),
                        mirror.reflect(referee.getLastOutcome(0).executedOrders));
    EXPECT_TRUE(isSamePosition(mirroredState, mirror.reflect(referee.getState())));
  });
}

}  // namespace
}  // namespace turf
