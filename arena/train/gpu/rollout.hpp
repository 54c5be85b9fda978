// The device memory of one round of self-play, in which every game advances by kRolloutTurnCount turns.
#pragma once

#include "arena/train/formulas.hpp"
#include "arena/train/gpu/action_decoder.hpp"
#include "arena/train/gpu/fill.hpp"
#include "arena/train/gpu/value.hpp"

namespace turf::gpu {

// Several times the horizon of the TD(lambda) returns, which bootstrap at the end of a round.
constexpr int kRolloutTurnCount = 16;

// What lasts for a whole game.
struct GameSetup {
  int openingTurnCount;
  bool hasOpponent;  // another network plays seat 1
  PolicyPerturbation openingPerturbations[kSeatCount];
};

// Only kTrained turns are trained on. The others vary the positions.
enum class TurnKind { kTrained, kOpening, kSearched };

// One turn of one game. Estimates are for seat 0.
struct TurnRecord {
  constexpr bool isLearning(int seat) const {
    return kind == TurnKind::kTrained && (seat == kMe || !hasOpponent);
  }

  Position position;
  ValueVector value;
  ValueVector playedValue;  // of the successor that is played
  ValueVector meanValue;    // of all sampled successors
  ValueVector target;
  TurnKind kind;
  int searchingSeat;  // if kSearched
  PolicyPerturbation perturbations[kSeatCount];
  int tileCount;
  int matterBudgets[kSeatCount];
  bool hasOpponent;
  bool isLast;
};

// The result of one sampled action pair.
struct Successor {
  Position position;
  ValueVector value;
  uint32_t hash;
  int originalIndex;  // of the game's first equal successor, which alone is evaluated
};

// A sample is one seat's turn.
struct SampleSummary {
  SampleError error;
  int tileCount;  // 0 if it is not trained on
};

struct RolloutTotals {
  int finishedGameCount;
  int finishedTurnCount;
};

// The members are as in TrainingConfig.
struct RolloutSettings {
  float openingFraction;
  float searchedTurnFraction;
  float opponentFraction;
  float opponentTemperature;
  float tdLambda;
  float returnAdvantageWeight;
  float localAdvantageWeight;
  bool isDistilling;
  bool isExploiting;  // every game is against one target, so its values are trained too
};

struct Rollout {
  constexpr int getSampleCount() const { return kRolloutTurnCount * gameCount * kSeatCount; }
  constexpr int getSampleIndex(int step, int game, int seat) const {
    return (step * gameCount + game) * kSeatCount + seat;
  }
  constexpr TurnRecord& getTurn(int step, int game) const { return turns[step * gameCount + game]; }
  constexpr ActionRecord* getActions(int sample) const { return actions + int64_t{sample} * actionCount; }
  constexpr Successor* getSuccessors(int game) const { return successors + game * actionCount; }
  constexpr bool hasValueTarget(const TurnRecord& turn) const {
    return !turn.hasOpponent || settings.isExploiting;
  }

  int gameCount;
  int actionCount;  // sampled pairs a turn
  RolloutSettings settings;
  const Position* startPositions;  // gameCount of them
  GameSetup* games;
  TurnRecord* turns;  // with one more step, which begins the next round
  ActionRecord* actions;
  SampleSummary* samples;
  RolloutTotals* totals;
  // These hold the current step.
  RobotDeltas* fillDeltas;
  Successor* successors;
};

}  // namespace turf::gpu
