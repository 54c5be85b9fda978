// Post-game analysis: win probabilities from the value network, and @turf's orders at critical turns.
#pragma once

#include <span>
#include <vector>

#include "engine/orders.hpp"
#include "engine/state.hpp"

namespace turf {

struct AnalysisLimits {
  int searchNodeLimit = 200;  // for each suggestion
  int maxTurnStride = 1;      // between evaluated positions, where the win probability is steady
};

// Returns the limits for each of gameCount games, such that a report takes seconds.
AnalysisLimits shareAnalysisLimits(size_t gameCount);

// The value network's estimate of seat 0's win probability. A draw counts as half a win.
double estimateWinProbability(const State& state);
// Returns one probability for each of `positions`. Those that are not evaluated are interpolated.
std::vector<double> estimateWinProbabilities(std::span<const State> positions, int maxTurnStride);

// Returns the 0-based turns with the largest absolute change in win probability, in ascending order.
// `winProbabilities` has one entry per position. The last turn counts only if `endsInForfeit`: otherwise its
// change is the error of the last estimate, not an event in the game.
std::vector<int> findLargestEvaluationChanges(const std::vector<double>& winProbabilities,
                                              bool endsInForfeit = false);

// Runs @turf's search for `seat`. It uses a node limit, so the result is deterministic.
Orders searchBestOrders(const State& state, int seat, int nodeLimit);

}  // namespace turf
