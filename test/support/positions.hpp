// State comparison assertions and random playout generators.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "engine/orders.hpp"
#include "engine/random.hpp"
#include "engine/state.hpp"

namespace turf {

// Compares tiles and matter, ignoring `turn` and `noProgressTurnsLeft`. Prints both boards on failure.
testing::AssertionResult isSameBoard(const State& actual, const State& expected);
// Like isSameBoard, but also compares `turn` and `noProgressTurnsLeft`.
testing::AssertionResult isSamePosition(const State& actual, const State& expected);

// Returns random in-bounds orders, including illegal orders and moves to non-adjacent targets.
Orders generateRandomOrders(const State& state, int seat, Random& random);

// Plays `gameCount` random games on official maps, calling `visit` before each turn. Stops at the first test
// failure.
using TurnVisitor = std::function<void(const State& state, const Orders& seat0, const Orders& seat1)>;
void forEachRandomTurn(int gameCount, const TurnVisitor& visit);

}  // namespace turf
