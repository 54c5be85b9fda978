// The interface for static evaluation functions, and two simple implementations.
#pragma once

#include "engine/state.hpp"

namespace turf {

class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // Sets the search root from which the subsequently evaluated states were reached.
  virtual void setRoot(const State& /*root*/) {}
  // Returns the value of `state` for seat kMe, from -1 (loss) to 1 (win).
  virtual float evaluate(const State& state) const = 0;
};

// Evaluates to 1 for a win, -1 for a loss, 0.5 for a draw and 0 for a non-terminal state.
class TerminalEvaluator : public Evaluator {
 public:
  float evaluate(const State& state) const override;
};

// Equals TerminalEvaluator on terminal states. Otherwise evaluates to 1 / max(1, n), where n is the number of
// connected groups of opponent stacks that can still reach seat kMe.
class OpponentGroupEvaluator : public Evaluator {
 public:
  float evaluate(const State& state) const override;
};

// Returns the sign of seat kMe's tile margin: 1, -1 or 0.
float computeOutcome(const State& state);

}  // namespace turf
