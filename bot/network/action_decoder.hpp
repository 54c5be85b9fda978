// Autoregressive decoding of a turn's orders, one robot or purchase at a time.
//
// The network is evaluated once per turn. A sub-action is conditioned on earlier ones by which outputs its
// logit reads: the second robot to arrive on a tile reads a different output than the first. Robots can thus
// disperse, or defend a tile with the minimum count, without further evaluations.
#pragma once

#include <algorithm>
#include <vector>

#include "bot/network/logit_terms.hpp"
#include "bot/network/observation.hpp"
#include "engine/orders.hpp"
#include "engine/random.hpp"

namespace turf {

// One robot's move (from == to for a stay), one spawn or one build. An amount of 0 ends the purchases.
using SubAction = Order;
constexpr SubAction kEndPurchases = {Action::kSpawn, 0, kNoCell, kNoCell};
constexpr int kMaxSubActionCount = 2 * kMaxTiles + 1;
using SubActionList = FixedVector<SubAction, kMaxSubActionCount>;
using Probabilities = FixedVector<float, kMaxSubActionCount>;

class ActionDecoder {
 public:
  // Robots are decoded in order of increasing distance to the opponent. `random` breaks ties.
  ActionDecoder(const Observation& observation, Random& random);

  // Returns an empty list once the action is complete.
  SubActionList listLegalSubActions() const;
  void applySubAction(const SubAction& subAction);
  const std::vector<SubAction>& getSubActions() const { return subActions_; }

  // Returns the logit of each of `subActions`, given the network's `outputs`.
  Probabilities computeLogits(const SubActionList& subActions, const std::vector<float>& outputs) const;

  // As forEachTileTerm, with indices in the outputs of all tiles.
  template <class TermVisitor>
  void forEachLogitTerm(const SubAction& subAction, TermVisitor visitTerm) const {
    if (subAction.amount == 0) return;
    const Cell to = subAction.to;
    const bool isMove = subAction.action == Action::kMove;
    const int table = isMove                               ? subAction.from == to ? kStayTable : kMoveTable
                      : subAction.action == Action::kBuild ? kBuild
                                                           : kSpawnTable;
    const int tileOffset = getOutputOffset(to);
    forEachTileTerm({table, arrivalCounts_[to], threatCounts_[to], occupiedNeighborCounts_[to],
                     isMove ? isRisky(subAction) : remainingPurchases_ == 1, buildTiles_.hasAny(),
                     tilesNearBuilds_.contains(to)},
                    [&](int output, float weight) { visitTerm(tileOffset + output, weight); });
  }
  int getOutputOffset(Cell cell) const { return observation_.nodeIndex[cell] * kOutputCount; }

 private:
  bool isRisky(const SubAction& move) const;

  const Observation& observation_;
  std::vector<Cell> pendingRobots_;  // one cell per undecoded robot; back() is next
  int remainingPurchases_;           // affordable with the remaining matter
  Bitboard survivingTiles_;          // tiles on which a robot survives this turn
  Bitboard buildTiles_;
  Bitboard tilesNearBuilds_;
  CellArray<int16_t> arrivalCounts_{};  // own robots that end the turn on each tile
  CellArray<int16_t> threatCounts_{};
  CellArray<uint8_t> occupiedNeighborCounts_{};  // neighbors with a nonzero arrival count
  std::vector<SubAction> subActions_;
};

Probabilities computeSoftmax(Probabilities logits, float temperature);
// Returns an index sampled from `probabilities`.
int sampleCategorical(const Probabilities& probabilities, Random& random);
void appendSubActions(const std::vector<SubAction>& subActions, Orders& orders);

}  // namespace turf
