// Monte Carlo estimate of the SPRT's error rates, on synthetic pairs with a known Elo difference.
#pragma once

#include "arena/stats/sprt.hpp"
#include "engine/random.hpp"

namespace turf {

struct SprtSimulationResult {
  double acceptedFraction;  // fraction of the tests that accepted H1
  double meanGameCount;
};

// `trueElo` is in the units of sprt.model.
SprtSimulationResult simulateSprt(const Sprt& sprt, double trueElo, int testCount, Random& random);

}  // namespace turf
