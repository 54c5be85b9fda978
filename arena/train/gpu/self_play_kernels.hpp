// The kernels of one step of self-play, in their order: the device's version of arena/train/self_play.cpp.
#pragma once

#include "arena/train/gpu/observation.hpp"
#include "arena/train/gpu/rollout.hpp"
#include "arena/train/gpu/turn.hpp"

namespace turf::gpu {

struct StepArguments {
  Rollout rollout;
  Batch batch;
  int step;
  uint32_t seed;  // differs for each launch
};

TURF_DEVICE void startGame(const Rollout& rollout, int game, Position& position, HashRandom& random) {
  const Position& start = rollout.startPositions[random.nextInt(rollout.gameCount)];
  copyObject(position, start);
  GameSetup setup{};
  setup.hasOpponent = random.nextFloat() < rollout.settings.opponentFraction;
  if (!setup.hasOpponent && start.turn == 0 && random.nextFloat() < rollout.settings.openingFraction)
    setup.openingTurnCount = sampleOpeningTurnCount(start.height, random);
  for (PolicyPerturbation& perturbation : setup.openingPerturbations)
    perturbation = {sampleOpeningLogitOffset(random), sampleOpeningLogitOffset(random), 1};
  runOnce([&] { rollout.games[game] = setup; });
}

// An item is a game. It begins the first round.
struct StartGames : StepArguments {
  using Scratch = NoScratch;
  TURF_DEVICE void runItem(int game, Scratch& /*scratch*/) const {
    HashRandom random(hashPair(seed, game));
    startGame(rollout, game, rollout.getTurn(step, game).position, random);
  }
};

// An item is a game. It begins each later round.
struct ContinueGames : StepArguments {
  using Scratch = NoScratch;
  TURF_DEVICE void runItem(int game, Scratch& /*scratch*/) const {
    copyObject(rollout.getTurn(step, game).position, rollout.getTurn(kRolloutTurnCount, game).position);
  }
};

// An item is a game and a seat.
struct ObserveGames : StepArguments {
  using Scratch = ObservationScratch;
  TURF_DEVICE void runItem(int item, Scratch& scratch) const {
    const int game = item / kSeatCount;
    const int seat = item % kSeatCount;
    const Queue queue = seat == kOpponent && rollout.games[game].hasOpponent ? kOpponentQueue : kMainQueue;
    observePosition(rollout.getTurn(step, game).position,
                    {seat, item, queue, true, &rollout.fillDeltas[item]}, batch, scratch);
  }
};

// An item is a game. Estimates its value, and selects the kind of turn.
struct BeginTurns : StepArguments {
  using Scratch = NoScratch;
  TURF_DEVICE void runItem(int game, Scratch& /*scratch*/) const {
    TurnRecord& turn = rollout.getTurn(step, game);
    const GameSetup& setup = rollout.games[game];
    // The two perspectives have different errors, so their mean is more accurate than either.
    const int learnerCount = setup.hasOpponent ? 1 : kSeatCount;
    for (int seat = 0; seat < learnerCount; ++seat) {
      ValueHead(batch, game * kSeatCount + seat)
          .accumulateInto(turn.value, static_cast<float>(1 - 2 * seat) / static_cast<float>(learnerCount),
                          seat == 0);
    }
    runOnce([&] {
      HashRandom random(hashPair(seed, game));
      const bool isOpening = turn.position.turn < setup.openingTurnCount;
      const bool isSearched = !isOpening && random.nextFloat() < rollout.settings.searchedTurnFraction;
      turn.kind = isOpening ? TurnKind::kOpening : isSearched ? TurnKind::kSearched : TurnKind::kTrained;
      turn.searchingSeat = random.nextInt(learnerCount);
      turn.hasOpponent = setup.hasOpponent;
      turn.tileCount = batch.headers[game * kSeatCount].tileCount;
      for (int seat = 0; seat < kSeatCount; ++seat) {
        turn.matterBudgets[seat] = batch.headers[game * kSeatCount + seat].matterBudget;
        turn.perturbations[seat] = isOpening ? setup.openingPerturbations[seat] : PolicyPerturbation{0, 0, 1};
      }
      if (setup.hasOpponent) turn.perturbations[kOpponent].temperature = rollout.settings.opponentTemperature;
      if (isSearched) turn.perturbations[turn.searchingSeat].temperature = sampleSearchTemperature(random);
    });
  }
};

// An item is a game and an action pair.
struct SampleActions : StepArguments {
  using Scratch = TurnScratch;
  TURF_DEVICE void runItem(int item, Scratch& scratch) const {
    const int game = item / rollout.actionCount;
    const int actionIndex = item % rollout.actionCount;
    const TurnRecord& turn = rollout.getTurn(step, game);
    if (turn.kind == TurnKind::kOpening && actionIndex > 0) return;
    TurnSampler sampler(turn.position, &rollout.fillDeltas[game * kSeatCount], scratch);
    for (int seat = 0; seat < kSeatCount; ++seat) {
      // A seat that neither learns nor searches plays one action against all of the other's.
      const bool isResampled =
          turn.kind == TurnKind::kSearched ? seat == turn.searchingSeat : turn.isLearning(seat);
      const uint32_t seatSeed = hashPair(seed, (isResampled ? item : item - actionIndex) * kSeatCount + seat);
      sampler.sampleAction(seat, batch, game * kSeatCount + seat, turn.perturbations[seat], seatSeed,
                           rollout.getActions(rollout.getSampleIndex(step, game, seat))[actionIndex]);
    }
    const uint32_t hash = sampler.writeSuccessor(rollout.successors[item].position);
    runOnce([&] { rollout.successors[item].hash = hash; });
  }
};

// An item is a game and an action pair. A low-entropy policy often yields duplicates, which it skips.
struct ObserveSuccessors : StepArguments {
  using Scratch = ObservationScratch;
  TURF_DEVICE void runItem(int item, Scratch& scratch) const {
    const int game = item / rollout.actionCount;
    const Successor* successors = rollout.getSuccessors(game);
    Successor& successor = rollout.successors[item];
    const TurnKind kind = rollout.getTurn(step, game).kind;
    const bool isCompared =
        kind == TurnKind::kSearched || (kind == TurnKind::kTrained && !rollout.settings.isDistilling);
    int originalIndex = 0;
    while (isCompared && successors[originalIndex].hash != successor.hash) ++originalIndex;
    runOnce([&] { successor.originalIndex = originalIndex; });
    if (&successors[originalIndex] == &successor)
      observePosition(successor.position, {kMe, item, kMainQueue, false, nullptr}, batch, scratch);
  }
};

// An item is a game and an action pair.
struct EstimateSuccessors : StepArguments {
  using Scratch = NoScratch;
  TURF_DEVICE void runItem(int item, Scratch& /*scratch*/) const {
    Successor& successor = rollout.successors[item];
    if (successor.originalIndex == item % rollout.actionCount)
      ValueHead(batch, item).accumulateInto(successor.value, 1, true);
  }
};

// An item is a game. Plays the first successor, or the searching seat's best, and restarts a finished game.
struct FinishTurns : StepArguments {
  using Scratch = NoScratch;
  TURF_DEVICE void runItem(int game, Scratch& /*scratch*/) const {
    TurnRecord& turn = rollout.getTurn(step, game);
    const Successor* successors = rollout.getSuccessors(game);
    const auto getValue = [&](int index) -> const ValueVector& {
      return successors[successors[index].originalIndex].value;
    };
    int playedIndex = 0;
    if (turn.kind == TurnKind::kSearched) {
      const auto sign = static_cast<float>(1 - 2 * turn.searchingSeat);
      playedIndex =
          findMaxIndex(rollout.actionCount, [&](int index) { return sign * getValue(index).getUtility(); });
      playedIndex = successors[playedIndex].originalIndex;
    }
    const Successor& played = successors[playedIndex];
    forEachIndex(kGridSize, [&](int cell) {
      float sum = 0;
      for (int index = 0; index < rollout.actionCount; ++index) sum += getValue(index).values[cell];
      turn.meanValue.values[cell] = sum / static_cast<float>(rollout.actionCount);
      turn.playedValue.values[cell] = played.value.values[cell];
    });
    HashRandom random(hashPair(seed, game));
    const bool isLast = batch.headers[game * rollout.actionCount + playedIndex].tileCount == 0 ||
                        shouldTruncateGame(played.value.getOutcome(), random);
    runOnce([&] {
      turn.isLast = isLast;
      if (!isLast) return;
      addAtomic(rollout.totals->finishedGameCount, 1);
      addAtomic(rollout.totals->finishedTurnCount, int{played.position.turn});
    });
    Position& next = rollout.getTurn(step + 1, game).position;
    if (isLast) {
      startGame(rollout, game, next, random);
    } else {
      copyObject(next, played.position);
    }
  }
};

}  // namespace turf::gpu
