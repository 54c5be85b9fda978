// Maximum-likelihood Bradley-Terry ratings of several bots.
#pragma once

#include <vector>

#include "arena/stats/elo.hpp"

namespace turf {

struct Pairing {
  int first;
  int second;
  OutcomeCounts groupCounts;  // from the first bot's perspective
  int botsPerGame = 2;        // the largest number of distinct bots in any of these games
};

struct Rating {
  double elo;
  double error;  // half-width of the 95% interval, relative to the anchor or the group's mean
  int group;     // connected component of the pairing graph; ratings are comparable only within one
  // The ends of the interval. If only sweeps separate the bot from the reference, one is infinite, and
  // `error` describes neither.
  double lowerElo = elo - error;
  double upperElo = elo + error;
};

constexpr int kNoAnchor = -1;

// The bot at `anchorIndex` is rated 0. A group without the anchor has a mean of 0.
std::vector<Rating> fitRatings(int botCount, const std::vector<Pairing>& pairings,
                               int anchorIndex = kNoAnchor);

// The fitted model, for predicting what further games would add to it.
struct RatingModel {
  std::vector<double> strengths;  // natural log-odds
  std::vector<int> groups;        // as Rating::group
  // The inverse Fisher information per group of games. Only differences within a group are meaningful.
  std::vector<std::vector<double>> covariances;
};

RatingModel fitRatingModel(int botCount, const std::vector<Pairing>& pairings);

}  // namespace turf
