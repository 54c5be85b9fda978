// The device's version of bot/network/action_decoder.hpp. One warp decodes one action.
#pragma once

#include "arena/train/gpu/batch.hpp"
#include "bot/network/logit_terms.hpp"

namespace turf::gpu {

// A move's options are the directions and kStayOption. A purchase's are kEndOption, and then a spawn and a
// build for each tile.
constexpr int kStayOption = kDirectionCount;
constexpr int kEndOption = 0;
constexpr int kNoOption = -1;

// Later decisions of an action are played, but not trained on.
constexpr int kMaxDecisionCount = 80;

// The decisions of one sampled action, the moves first.
struct alignas(kLoadAlignment) ActionRecord {
  int decisionCount;
  int moveCount;
  uint32_t seed;  // orders the stacks
  int16_t options[kMaxDecisionCount];
  int16_t cells[kMaxDecisionCount];  // the origins
  float probabilities[kMaxDecisionCount];
  float advantages[kMaxDecisionCount];
};

struct PolicyPerturbation {
  float buildOffset;
  float spawnOffset;
  float temperature;
};

struct DecoderScratch {
  float logits[2 * kMaxTiles + 1];
  int16_t arrivalCounts[kMaxTiles + 1];  // with a zero for missing neighbors
  uint8_t buildDistances[kMaxTiles];     // to the nearest build of this turn
  uint32_t stackKeys[kMaxTiles];
  int stackCount;
};

class ActionDecoder {
 public:
  TURF_DEVICE ActionDecoder(const Batch& batch, int index, int matterBudget, DecoderScratch& scratch)
      : tiles_(batch.getTiles(index)),
        outputs_(batch.outputs + batch.getOutputOffset(index)),
        tileCount_(batch.headers[index].tileCount),
        purchaseCount_(matterBudget / kPurchaseCost),
        scratch_(scratch) {}

  TURF_DEVICE bool isMoving() const { return origin_ != kNoTile; }
  TURF_DEVICE bool isEnd(int option) const { return !isMoving() && option == kEndOption; }
  TURF_DEVICE bool isBuild(int option) const {
    return !isMoving() && option % 2 == 0 && option != kEndOption;
  }
  TURF_DEVICE const Tile& getTarget(int option) const { return tiles_[getTargetIndex(option)]; }
  TURF_DEVICE const Tile& getOrigin(int option) const {
    return isMoving() ? tiles_[origin_] : getTarget(option);
  }
  TURF_DEVICE int getOptionCount() const { return isMoving() ? kStayOption + 1 : 2 * tileCount_ + 1; }
  TURF_DEVICE float getLogProbability(int option) const { return scratch_.logits[option] - logPartition_; }

  // Calls visitTerm(output index, derivative of the logit, whether to add that product to the logit).
  template <class TermVisitor>
  TURF_DEVICE void forEachLogitTerm(int option, TermVisitor visitTerm) const {
    if (isEnd(option)) return;
    const int target = getTargetIndex(option);
    const int offset = target * kOutputCount;
    const LogitContext context = getContext(option, target);
    forEachTileTerm(context, [&](int output, float weight) { visitTerm(offset + output, weight, true); });
    if (context.table != kMoveTable) return;
    TURF_UNROLL
    for (int i = 0; i < kKeySize; ++i) {
      const int query = origin_ * kOutputCount + kQuery + i;
      visitTerm(query, static_cast<float>(outputs_[offset + kKey + i]), true);
      visitTerm(offset + kKey + i, static_cast<float>(outputs_[query]), false);
    }
  }

  // selectOption(decision index) returns an option, or kNoOption to stop early.
  template <class Selector>
  TURF_DEVICE void decodeAction(uint32_t seed, PolicyPerturbation perturbation, Selector selectOption) {
    listStacks(seed);
    for (int decision = 0;; ++decision) {
      if (pendingCount_ == 0 && stackKey_ != kNoKey) selectNextStack();
      if (!isMoving() && purchaseCount_ == 0) return;
      computeLogits(perturbation);
      const int option = selectOption(decision);
      if (option == kNoOption || isEnd(option)) return;
      applyOption(option);
    }
  }

 private:
  static constexpr int kNoTile = -1;
  // A stack's key is the opponent's arrival time, a random number and its tile index + 1.
  static constexpr uint32_t kKeyFieldRange = 1024;

  TURF_DEVICE int getTargetIndex(int option) const {
    if (!isMoving()) return max(0, option - 1) / 2;
    return option == kStayOption ? origin_ : tiles_[origin_].neighbors[option];
  }

  TURF_DEVICE bool isSurviving(int tile) const {
    return tile < tileCount_ && (tiles_[tile].flags & kSurvivesTurn) != 0;
  }

  TURF_DEVICE bool isLegal(int option) const {
    const int target = getTargetIndex(option);
    if (isMoving()) {
      if (isSurviving(target)) return true;
      bool hasExit = option != kStayOption;
      for (const int neighbor : tiles_[origin_].neighbors) hasExit |= isSurviving(neighbor);
      return !hasExit;
    }
    if (option == kEndOption) return true;
    if ((tiles_[target].flags & kIsOwned) == 0 || scratch_.buildDistances[target] == 0) return false;
    return isBuild(option) ? tiles_[target].robotCount + scratch_.arrivalCounts[target] == 0
                           : isSurviving(target);
  }

  TURF_DEVICE LogitContext getContext(int option, int target) const {
    const Tile tile = tiles_[target];
    LogitContext context = {isBuild(option) ? kBuild : kSpawnTable,
                            scratch_.arrivalCounts[target],
                            tile.threatCount,
                            0,
                            purchaseCount_ == 1,
                            hasBuilt_,
                            scratch_.buildDistances[target] <= 2};
    TURF_UNROLL
    for (const int neighbor : tile.neighbors)
      context.occupiedNeighborCount += scratch_.arrivalCounts[neighbor] > 0;
    if (isMoving()) {
      context.table = option == kStayOption ? kStayTable : kMoveTable;
      context.isRisky =
          option == kStayOption ? pendingCount_ > 1 : (tiles_[origin_].flags & kIsRiskyMove << option) != 0;
    }
    return context;
  }

  TURF_DEVICE void computeLogits(PolicyPerturbation perturbation) {
    constexpr float kIllegalLogit = -1e9F;
    const float maxLogit = reduceMax(getOptionCount(), [&](int option) {
      if (!isLegal(option)) return scratch_.logits[option] = kIllegalLogit;
      float logit = isBuild(option) ? perturbation.buildOffset : perturbation.spawnOffset;
      if (isMoving() || option == kEndOption) logit = 0;
      forEachLogitTerm(option, [&](int output, float weight, bool isSummand) {
        if (isSummand) logit += static_cast<float>(outputs_[output]) * weight;
      });
      return scratch_.logits[option] = logit / perturbation.temperature;
    });
    logPartition_ = maxLogit + computeFastLog(reduceSum(getOptionCount(), [&](int option) {
                      return computeFastExp(scratch_.logits[option] - maxLogit);
                    }));
  }

  TURF_DEVICE void listStacks(uint32_t seed) {
    runOnce([&] {
      scratch_.stackCount = 0;
      scratch_.arrivalCounts[tileCount_] = 0;
    });
    forEachIndex(tileCount_, [&](int index) {
      const Tile& tile = tiles_[index];
      scratch_.arrivalCounts[index] = 0;
      scratch_.buildDistances[index] = UINT8_MAX;
      if ((tile.flags & kIsOwned) == 0 || tile.robotCount == 0) return;
      scratch_.stackKeys[addAtomic(scratch_.stackCount, 1)] =
          (tile.opponentArrivalTurns * kKeyFieldRange + hashPair(seed, index) % kKeyFieldRange) *
              kKeyFieldRange +
          index + 1;
    });
  }

  TURF_DEVICE void selectNextStack() {
    stackKey_ = reduceMin(scratch_.stackCount, [&](int index) {
      return scratch_.stackKeys[index] > stackKey_ ? scratch_.stackKeys[index] : kNoKey;
    });
    origin_ = stackKey_ == kNoKey ? kNoTile : static_cast<int>(stackKey_ % kKeyFieldRange) - 1;
    pendingCount_ = isMoving() ? tiles_[origin_].robotCount : 0;
  }

  TURF_DEVICE void applyOption(int option) {
    if (isBuild(option)) {
      const Point site = toDevicePoint(getTarget(option).cell);
      forEachIndex(tileCount_, [&](int index) {
        const Point point = toDevicePoint(tiles_[index].cell);
        scratch_.buildDistances[index] =
            min(int{scratch_.buildDistances[index]}, abs(point.x - site.x) + abs(point.y - site.y));
      });
      hasBuilt_ = true;
    } else {
      runOnce([&] { ++scratch_.arrivalCounts[getTargetIndex(option)]; });
    }
    if (isMoving()) {
      --pendingCount_;
    } else {
      --purchaseCount_;
    }
  }

  const Tile* tiles_;
  const Half* outputs_;
  int tileCount_;
  int purchaseCount_;
  DecoderScratch& scratch_;
  uint32_t stackKey_ = 0;
  int origin_ = kNoTile;  // of the stack that is moving
  int pendingCount_ = 0;  // its robots that have no order yet
  bool hasBuilt_ = false;
  float logPartition_ = 0;
};

}  // namespace turf::gpu
