#include "bot/network/action_decoder.hpp"

#include <cmath>

#include "engine/route.hpp"

namespace turf {

ActionDecoder::ActionDecoder(const Observation& observation, Random& random)
    : observation_(observation), remainingPurchases_(observation.matterBudget / kPurchaseCost) {
  const State& state = observation.state;
  for (Cell cell : observation.activeArea) {
    if (observation.territory.turnsUntilGrass[cell] > 1) survivingTiles_.set(cell);
  }
  // A tile's threat count is the opponent's stack on it, or else the sum of the adjacent opponent stacks.
  const Bitboard opponentStacks = state.getStackTiles(kOpponent);
  for (Cell cell : opponentStacks) {
    for (Cell neighbor : getNeighbors(cell))
      threatCounts_[neighbor] = static_cast<int16_t>(threatCounts_[neighbor] + state.robots[cell]);
  }
  for (Cell cell : opponentStacks) threatCounts_[cell] = state.robots[cell];
  // The keys are unique, so the order does not depend on the std::sort implementation.
  constexpr int kTieBreakRange = 256;
  std::vector<int> sortKeys;
  for (Cell cell : state.getStackTiles(kMe) & observation.activeArea) {
    const int proximity = kInfiniteTurns - observation.territory.arrivalTurns[kOpponent][cell];
    sortKeys.push_back((proximity * kTieBreakRange + random.nextInt(kTieBreakRange)) * kCellCount + cell);
  }
  std::sort(sortKeys.begin(), sortKeys.end());
  for (int sortKey : sortKeys)
    pendingRobots_.insert(pendingRobots_.end(), state.robots[sortKey % kCellCount], sortKey % kCellCount);
}

bool ActionDecoder::isRisky(const SubAction& move) const {
  if (move.from == move.to)
    return pendingRobots_.size() > 1 && pendingRobots_[pendingRobots_.size() - 2] == move.from;
  const State& state = observation_.state;
  if (!state.owned[kOpponent].contains(move.to) || state.robots[move.to] > 0) return false;
  return findFirstStep(state, observation_.activeArea - Bitboard::fromCell(move.to), move.from,
                       toPoint(move.to)) != move.from;
}

SubActionList ActionDecoder::listLegalSubActions() const {
  SubActionList subActions;
  const auto addSubAction = [&subActions](Action action, Cell from, Cell to) {
    subActions.push({action, 1, static_cast<int16_t>(from), static_cast<int16_t>(to)});
  };
  if (!pendingRobots_.empty()) {
    const Cell from = pendingRobots_.back();
    for (Cell to : getNeighbors(from)) {
      if (survivingTiles_.contains(to)) addSubAction(Action::kMove, from, to);
    }
    if (survivingTiles_.contains(from) || subActions.empty()) addSubAction(Action::kMove, from, from);
  } else if (remainingPurchases_ > 0) {
    subActions.push(kEndPurchases);
    for (Cell cell : (observation_.state.owned[kMe] & observation_.activeArea) - buildTiles_) {
      if (survivingTiles_.contains(cell)) addSubAction(Action::kSpawn, cell, cell);
      if (observation_.state.robots[cell] + arrivalCounts_[cell] == 0)
        addSubAction(Action::kBuild, cell, cell);
    }
  }
  return subActions;
}

void ActionDecoder::applySubAction(const SubAction& subAction) {
  subActions_.push_back(subAction);
  if (subAction.action == Action::kMove) {
    pendingRobots_.pop_back();
  } else {
    remainingPurchases_ = subAction.amount > 0 ? remainingPurchases_ - 1 : 0;
  }
  if (subAction.action == Action::kBuild) {
    buildTiles_.set(subAction.to);
    tilesNearBuilds_ = buildTiles_.dilate().dilate();
  } else if (subAction.amount > 0 && arrivalCounts_[subAction.to]++ == 0) {
    for (Cell neighbor : getNeighbors(subAction.to)) ++occupiedNeighborCounts_[neighbor];
  }
}

Probabilities ActionDecoder::computeLogits(const SubActionList& subActions,
                                           const std::vector<float>& outputs) const {
  Probabilities logits;
  for (const SubAction& subAction : subActions) {
    float logit = 0;
    forEachLogitTerm(subAction, [&](int index, float weight) { logit += outputs[index] * weight; });
    for (int i = 0; i < kKeySize && subAction.from != subAction.to; ++i) {
      logit += outputs[getOutputOffset(subAction.from) + kQuery + i] *
               outputs[getOutputOffset(subAction.to) + kKey + i];
    }
    logits.push(logit);
  }
  return logits;
}

Probabilities computeSoftmax(Probabilities logits, float temperature) {
  // The floor avoids denormal probabilities, on which arithmetic is slow, and most calls at a low
  // temperature.
  constexpr float kMinLogit = -30;
  const float maxLogit = *std::max_element(logits.begin(), logits.end());
  float total = 0;
  for (float& weight : logits) {
    const float logit = (weight - maxLogit) / temperature;
    total += weight = logit < kMinLogit ? std::exp(kMinLogit) : std::exp(logit);
  }
  for (float& weight : logits) weight /= total;
  return logits;
}

int sampleCategorical(const Probabilities& probabilities, Random& random) {
  int index = probabilities.size() - 1;
  for (float remainingMass = random.nextFloat(); index > 0; --index) {
    remainingMass -= probabilities[index];
    if (remainingMass < 0) break;
  }
  return index;
}

void appendSubActions(const std::vector<SubAction>& subActions, Orders& orders) {
  const int initialOrderCount = orders.size();
  for (const SubAction& subAction : subActions) {
    if (subAction.amount == 0 || (subAction.action == Action::kMove && subAction.from == subAction.to))
      continue;
    Order* const matchingOrder =
        std::find_if(orders.begin() + initialOrderCount, orders.end(), [&subAction](const Order& order) {
          return order.from == subAction.from && order.to == subAction.to;
        });
    if (matchingOrder == orders.end()) {
      orders.push(subAction);
    } else {
      ++matchingOrder->amount;
    }
  }
}

}  // namespace turf
