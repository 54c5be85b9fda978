// Samples both seats' actions and applies them: the device's version of engine/resolver.hpp and
// engine/step.hpp.
#pragma once

#include "arena/train/gpu/action_decoder.hpp"
#include "arena/train/gpu/fill.hpp"

namespace turf::gpu {

// Further moves onto an opponent's empty tile are not checked for a new recycler.
constexpr int kMaxBlockableMoveCount = 64;

struct TurnScratch {
  struct Move {
    int16_t from;
    int16_t to;
    int16_t sign;
  };

  DecoderScratch decoder;
  int16_t robots[kGridSize];  // negative for seat 1, so that fights are sums
  Move blockableMoves[kMaxBlockableMoveCount];
  BoardRows recyclers;
  BoardRows harvested;
};

class TurnSampler {
 public:
  // `fillDeltas` has an element for each seat.
  TURF_DEVICE TurnSampler(const Position& position, const RobotDeltas* fillDeltas, TurnScratch& scratch)
      : position_(position), scratch_(scratch) {
    forEachIndex(kGridSize, [&](int cell) {
      scratch.robots[cell] =
          static_cast<int16_t>((hasCell(position.owned[kMe], cell) ? 1 : -1) * position.robots[cell] +
                               fillDeltas[kMe].counts[cell] - fillDeltas[kOpponent].counts[cell]);
    });
    storeBoard(scratch.recyclers, loadBoard(position.recyclers));
  }

  // Samples an action from the outputs of observation `index`.
  TURF_DEVICE void sampleAction(int seat, const Batch& batch, int index, PolicyPerturbation perturbation,
                                uint32_t seed, ActionRecord& record) {
    int matter = batch.headers[index].matterBudget;
    int decisionCount = 0;
    int moveCount = 0;
    ActionDecoder decoder(batch, index, matter, scratch_.decoder);
    decoder.decodeAction(seed, perturbation, [&](int decision) {
      // Gumbel-max sampling. The inner logarithm must be precise near 1.
      const uint32_t noiseSeed = hashPair(seed, kMaxTiles + decision);
      const int option = findMaxIndex(decoder.getOptionCount(), [&](int candidate) {
        return decoder.getLogProbability(candidate) -
               computeFastLog(-logf(toUnitFloat(hashPair(noiseSeed, candidate))));
      });
      if (decision < kMaxDecisionCount) {
        runOnce([&] {
          record.options[decision] = static_cast<int16_t>(option);
          record.cells[decision] = decoder.getOrigin(option).cell;
          record.probabilities[decision] = computeFastExp(decoder.getLogProbability(option));
          record.advantages[decision] = 0;
        });
        ++decisionCount;
        moveCount += decoder.isMoving();
      }
      if (decoder.isEnd(option)) return option;
      applyOption(decoder, option, static_cast<int16_t>(1 - 2 * seat));
      if (!decoder.isMoving()) matter -= kPurchaseCost;
      return option;
    });
    runOnce([&] {
      record.decisionCount = decisionCount;
      record.moveCount = moveCount;
      record.seed = seed;
    });
    (seat == kMe ? ownMatter_ : opponentMatter_) = matter;
  }

  // Returns a hash that tells the successors of one position apart.
  TURF_DEVICE uint32_t writeSuccessor(Position& next) {
    const Board land = selectLand(position_);
    const Board recyclers = loadBoard(scratch_.recyclers);
    divertBlockedMoves(land - recyclers);
    const Board stacks[kSeatCount] = {selectCells([&](int cell) { return scratch_.robots[cell] > 0; }),
                                      selectCells([&](int cell) { return scratch_.robots[cell] < 0; })};
    int matter[kSeatCount] = {ownMatter_, opponentMatter_};
    Board owned[kSeatCount];
    Board harvested;
    bool hasProgress = hasAny(recyclers);
    TURF_UNROLL
    for (int seat = 0; seat < kSeatCount; ++seat) {
      const Board previous = loadBoard(position_.owned[seat]);
      owned[seat] = (previous - stacks[1 - seat]) | stacks[seat];
      hasProgress |= hasAny(stacks[seat] - previous);
      const Board seatHarvested = dilate(recyclers & owned[seat]) & land;
      matter[seat] += kBaseIncome + countCells(seatHarvested);
      harvested = harvested | seatHarvested;
    }
    storeBoard(scratch_.harvested, harvested);
    const auto getScrap = [&](int cell) { return position_.scrap[cell] - hasCell(scratch_.harvested, cell); };
    const Board remaining = selectCells([&](int cell) { return getScrap(cell) > 0; });
    storeBoard(next.owned[kMe], owned[kMe] & remaining);
    storeBoard(next.owned[kOpponent], owned[kOpponent] & remaining);
    storeBoard(next.recyclers, recyclers & remaining);
    runOnce([&] {
      next.width = position_.width;
      next.height = position_.height;
      next.turn = static_cast<int16_t>(position_.turn + 1);
      next.noProgressTurnsLeft =
          static_cast<int16_t>((hasProgress ? kMaxNoProgressTurns : position_.noProgressTurnsLeft) - 1);
      next.matter[kMe] = matter[kMe];
      next.matter[kOpponent] = matter[kOpponent];
    });
    return hashPair(matter[kMe], matter[kOpponent]) + reduceSum(kGridSize, [&](int cell) {
             next.scrap[cell] = getScrap(cell);
             next.robots[cell] =
                 static_cast<int16_t>(getScrap(cell) > 0 ? abs(int{scratch_.robots[cell]}) : 0);
             return hashPair(cell, 2 * scratch_.robots[cell] + hasCell(scratch_.recyclers, cell));
           });
  }

 private:
  TURF_DEVICE void applyOption(const ActionDecoder& decoder, int option, int16_t sign) {
    const int16_t from = decoder.getOrigin(option).cell;
    const int16_t to = decoder.getTarget(option).cell;
    const bool isBlockable = decoder.isMoving() && (decoder.getTarget(option).flags & kIsBlockable) != 0 &&
                             blockableMoveCount_ < kMaxBlockableMoveCount;
    runOnce([&] {
      if (decoder.isBuild(option)) {
        setCell(scratch_.recyclers, to);
        return;
      }
      scratch_.robots[to] += sign;
      if (decoder.isMoving()) scratch_.robots[from] -= sign;
      if (isBlockable) scratch_.blockableMoves[blockableMoveCount_] = {from, to, sign};
    });
    blockableMoveCount_ += isBlockable;
  }

  // As the referee routes, except among several equally short routes, which about 1 turn in 1,000 has.
  TURF_DEVICE int findDetourStep(Board passable, int origin, int target) const {
    Board reached = findDetourGoals(position_, passable, origin, target);
    if (!hasAny(reached)) return origin;
    const Board steps = getAdjacent(makeBoard(origin));
    while (!hasAny(reached & steps)) reached = dilate(reached) & passable;
    return static_cast<int>(
        minimizeOverCells(reached & steps,
                          [&](int cell) { return getCenterDistance(position_, cell) * kGridSize + cell; }) %
        kGridSize);
  }

  TURF_DEVICE void divertBlockedMoves(Board passable) {
    for (int index = 0; index < blockableMoveCount_; ++index) {
      const TurnScratch::Move move = scratch_.blockableMoves[index];
      if (!hasCell(scratch_.recyclers, move.to)) continue;
      const int step = findDetourStep(passable, move.from, move.to);
      runOnce([&] {
        scratch_.robots[move.to] -= move.sign;
        scratch_.robots[step] += move.sign;
      });
    }
  }

  const Position& position_;
  TurnScratch& scratch_;
  int blockableMoveCount_ = 0;
  // After the purchases. An array that is indexed by a variable would not stay in registers.
  int ownMatter_ = 0;
  int opponentMatter_ = 0;
};

}  // namespace turf::gpu
