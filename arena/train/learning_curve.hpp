// The learning curve: periodic evaluation of the policy against fixed opponents.
#pragma once

#include <string>
#include <vector>

#include "arena/match/observer.hpp"
#include "arena/players/bot.hpp"
#include "arena/train/backend.hpp"

namespace turf {

struct EvaluationConfig {
  std::vector<Bot> opponents;
  int gameCount;  // per opponent
  int threadCount;
  std::vector<std::shared_ptr<MatchObserver>> observers = {};  // of the evaluation matches
};

// Appends a point to checkpoint.learningCurve, unless Ctrl-C interrupts the games. Returns a log line.
std::string evaluateCheckpoint(Checkpoint& checkpoint, const IterationMetrics& metrics,
                               const EvaluationConfig& evaluationConfig);

}  // namespace turf
