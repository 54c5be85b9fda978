#include "engine/step.hpp"

#include <cstdlib>

namespace turf {
namespace {

// During a transition, seat 1's robot counts are negated, so that combat reduces to addition.
constexpr int getSeatSign(int seat) { return 1 - 2 * seat; }

void executeOrders(State& state, int seat, const Orders& orders) {
  for (const Order& order : orders) {
    if (order.action != Action::kMove) state.matter[seat] -= kPurchaseCost * order.amount;
    if (order.action == Action::kBuild) {
      state.recyclers.set(order.to);
      continue;
    }
    const int signedRobotCount = getSeatSign(seat) * order.amount;
    if (order.action == Action::kMove) {
      state.robots[order.from] = static_cast<int16_t>(state.robots[order.from] - signedRobotCount);
    }
    state.robots[order.to] = static_cast<int16_t>(state.robots[order.to] + signedRobotCount);
    state.occupied.set(order.to);
  }
}

// Returns whether any tile changed owner.
bool resolveCombat(State& state) {
  std::array<Bitboard, kSeatCount> survivorTiles;
  for (Cell cell : state.occupied) {
    const int survivorCount = state.robots[cell];
    if (survivorCount != 0) survivorTiles[survivorCount < 0 ? 1 : 0].set(cell);
    state.robots[cell] = static_cast<int16_t>(std::abs(survivorCount));
  }
  const bool changed = ((survivorTiles[0] - state.owned[0]) | (survivorTiles[1] - state.owned[1])).hasAny();
  state.occupied = survivorTiles[0] | survivorTiles[1];
  for (int seat = 0; seat < kSeatCount; ++seat) {
    state.owned[seat] = (state.owned[seat] - state.occupied) | survivorTiles[seat];
  }
  return changed;
}

// Returns whether any tile lost scrap.
bool applyRecycling(State& state) {
  if (!state.recyclers.hasAny()) return false;
  Bitboard recycledTiles;
  for (int seat = 0; seat < kSeatCount; ++seat) {
    const Bitboard harvestedTiles = state.getHarvestedTiles(seat);
    state.matter[seat] += harvestedTiles.countCells();
    recycledTiles |= harvestedTiles;
  }
  for (Cell cell : recycledTiles) {
    if (--state.scrap[cell] > 0) continue;
    state.land.clear(cell);
    state.robots[cell] = 0;
  }
  state.recyclers &= state.land;
  state.occupied &= state.land;
  for (Bitboard& owned : state.owned) owned &= state.land;
  return true;
}

}  // namespace

void applyResolvedOrders(State& state, const Orders& seat0, const Orders& seat1) {
  for (Cell cell : state.getStackTiles(1)) state.robots[cell] = static_cast<int16_t>(-state.robots[cell]);
  executeOrders(state, 0, seat0);
  executeOrders(state, 1, seat1);
  const bool ownerChanged = resolveCombat(state);
  if (applyRecycling(state) || ownerChanged) state.noProgressTurnsLeft = kMaxNoProgressTurns;
  for (int& matter : state.matter) matter += kBaseIncome;
  --state.noProgressTurnsLeft;
  ++state.turn;
}

}  // namespace turf
