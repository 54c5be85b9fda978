// Validates and routes requested orders, producing the legal single-step orders of applyResolvedOrders.
#pragma once

#include "engine/orders.hpp"
#include "engine/route.hpp"
#include "engine/state.hpp"

namespace turf {

// The reason that an order was not executed.
enum class SkipReason {
  kNone,
  kNotOwned,
  kHasRecycler,
  kHasRobots,
  kInsufficientMatter,
  kNonPositiveAmount,
  kSameTile,
  kInsufficientRobots,
  kNoRoute,
  kOutOfBounds
};

// Required call order: the builds of both seats, then the spawns, then the moves.
class Resolver {
 public:
  explicit Resolver(const State& state)
      : state_(state),
        passable_(state.getPassableTiles()),
        matter_(state.matter),
        unmovedRobots_(state.robots) {}

  SkipReason resolveBuild(int seat, Cell cell);
  SkipReason resolveSpawn(int seat, Cell cell, int amount);
  // `findStep` has the signature and the results of findFirstStep.
  template <class StepFinder = decltype(&findFirstStep)>
  SkipReason resolveMove(int seat, Cell origin, Point target, int amount,
                         StepFinder findStep = findFirstStep) {
    if (amount <= 0) return SkipReason::kNonPositiveAmount;
    if (target.x == getColumn(origin) && target.y == getRow(origin)) return SkipReason::kSameTile;
    if (!state_.owned[seat].contains(origin) || unmovedRobots_[origin] < amount)
      return SkipReason::kInsufficientRobots;
    const Cell next = findStep(state_, passable_, origin, target);
    if (next == origin) return SkipReason::kNoRoute;
    unmovedRobots_[origin] = static_cast<int16_t>(unmovedRobots_[origin] - amount);
    orders_[seat].addMove(origin, next, amount);
    return SkipReason::kNone;
  }
  const Orders& getOrders(int seat) const { return orders_[seat]; }

 private:
  SkipReason tryPurchase(int seat, Cell cell, int amount);

  const State& state_;
  Bitboard passable_;
  std::array<int, kSeatCount> matter_;
  CellArray<int16_t> unmovedRobots_;
  std::array<Orders, kSeatCount> orders_;
};

// Advances `state` by one turn with the referee's semantics: illegal orders are skipped, and moves onto a new
// recycler are rerouted.
void resolveAndApplyOrders(State& state, const Orders& seat0, const Orders& seat1);

}  // namespace turf
