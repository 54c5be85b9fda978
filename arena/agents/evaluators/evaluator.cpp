#include "arena/agents/evaluators/evaluator.hpp"

#include <algorithm>

#include "arena/agents/analysis/regions.hpp"

namespace turf {

float computeOutcome(const State& state) {
  return static_cast<float>(std::clamp(state.countTiles(kMe) - state.countTiles(kOpponent), -1, 1));
}

float TerminalEvaluator::evaluate(const State& state) const {
  constexpr float kDrawValue = 0.5F;
  if (!state.isTerminal()) return 0;
  return computeOutcome(state) == 0 ? kDrawValue : computeOutcome(state);
}

float OpponentGroupEvaluator::evaluate(const State& state) const {
  if (state.isTerminal()) return TerminalEvaluator().evaluate(state);
  const Territory territory(state);
  const Bitboard stacks = OpponentStackClasses(state, territory, PassabilityMap(state, territory)).incoming;
  int groupCount = 0;
  for (Bitboard remaining = stacks; remaining.hasAny(); ++groupCount) remaining.popComponent();
  return 1 / static_cast<float>(std::max(groupCount, 1));
}

}  // namespace turf
