// Regression check of a new bot version (A) against the old version (B).
#pragma once

#include "arena/match/summary.hpp"

namespace turf {

enum class RegressionVerdict { kMoreForfeits, kSprtFailed, kWeaker, kSprtPassed, kStronger, kNoDifference };

// eloTolerance is the largest acceptable Elo loss.
RegressionVerdict checkRegression(const MatchSummary& summary, double eloTolerance);

constexpr bool isRegression(RegressionVerdict verdict) {
  using enum RegressionVerdict;
  return verdict == kMoreForfeits || verdict == kSprtFailed || verdict == kWeaker;
}

}  // namespace turf
