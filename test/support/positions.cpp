#include "test/support/positions.hpp"

#include "engine/resolver.hpp"
#include "maps/generator.hpp"
#include "maps/map_file.hpp"

namespace turf {

testing::AssertionResult isSameBoard(const State& actual, const State& expected) {
  if (actual.width == expected.width && actual.height == expected.height &&
      actual.matter == expected.matter && actual.land == expected.land &&
      actual.recyclers == expected.recyclers && actual.occupied == expected.occupied &&
      actual.owned == expected.owned && actual.scrap == expected.scrap && actual.robots == expected.robots) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "got\n" << formatMap(actual) << "expected\n" << formatMap(expected);
}

testing::AssertionResult isSamePosition(const State& actual, const State& expected) {
  if (actual.turn == expected.turn && actual.noProgressTurnsLeft == expected.noProgressTurnsLeft) {
    return isSameBoard(actual, expected);
  }
  return testing::AssertionFailure() << "got turn " << actual.turn << " with " << actual.noProgressTurnsLeft
                                     << " no-progress turns left, expected " << expected.turn << " with "
                                     << expected.noProgressTurnsLeft;
}

Orders generateRandomOrders(const State& state, int seat, Random& random) {
  const auto sampleOneIn = [&](int denominator) { return random.nextInt(denominator) == 0; };
  const auto sampleCell = [&] {
    const int x = random.nextInt(state.width);
    return toCell(x, random.nextInt(state.height));
  };
  Orders orders;
  for (Cell cell : state.owned[seat]) {
    if (sampleOneIn(8 * state.countTiles(seat))) orders.addBuild(cell);
    if (sampleOneIn(state.countTiles(seat))) orders.addSpawn(cell, random.nextInt(3));
    for (int remainingRobots = state.robots[cell]; remainingRobots > 0;) {
      const Cell next = cell + kDirectionOffsets[random.nextInt(kDirectionCount)];
      const int amount = 1 + random.nextInt(remainingRobots + 1);
      orders.addMove(cell, sampleOneIn(3) || !state.contains(toPoint(next)) ? sampleCell() : next, amount);
      remainingRobots -= amount;
    }
  }
  if (sampleOneIn(4)) orders.addBuild(sampleCell());
  if (sampleOneIn(4)) orders.addSpawn(sampleCell(), 1);
  if (const Cell origin = sampleCell(); sampleOneIn(4)) orders.addMove(origin, sampleCell(), 1);
  return orders;
}

void forEachRandomTurn(int gameCount, const TurnVisitor& visit) {
  for (int seed = 1; seed <= gameCount; ++seed) {
    Random random(seed);
    for (State state = generateMap(seed); !state.isTerminal() && !testing::Test::HasFailure();) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", turn " + std::to_string(state.turn));
      const Orders seat0 = generateRandomOrders(state, 0, random);
      const Orders seat1 = generateRandomOrders(state, 1, random);
      visit(state, seat0, seat1);
      resolveAndApplyOrders(state, seat0, seat1);
    }
  }
}

}  // namespace turf
