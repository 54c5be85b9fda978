// The generalized sequential probability ratio test (GSPRT) on groups of games, as in fishtest and fastchess.
#pragma once

#include <string_view>

#include "arena/stats/elo.hpp"

namespace turf {

enum class EloModel { kLogistic, kNormalized };
enum class SprtResult { kUndecided, kH0, kH1 };

constexpr double kDefaultErrorRate = 0.05;

// H0: the first bot's Elo advantage is `elo0`. H1: it is `elo1`.
struct Sprt {
  double elo0 = 0;
  double elo1 = 0;
  EloModel model = EloModel::kLogistic;
  double alpha = kDefaultErrorRate;  // probability of accepting H1 when H0 is true
  double beta = kDefaultErrorRate;   // probability of accepting H0 when H1 is true

  double computeLlr(const OutcomeCounts& groupCounts) const;
  double getLowerBound() const;
  double getUpperBound() const;
  SprtResult classifyLlr(double llr) const;
};

// "logistic" or "normalised".
std::string_view toString(EloModel model);
EloModel parseEloModel(std::string_view name);
// "undecided", "H0" or "H1".
std::string_view toString(SprtResult result);

}  // namespace turf
