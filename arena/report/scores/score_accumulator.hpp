// The mean score of any subset of games, with a confidence interval over groups.
#pragma once

#include "arena/stats/elo.hpp"

namespace turf {

struct ScoreSample {
  int64_t groupNumber;  // unique within a scan
  int rotation;
  bool isDuplicate;  // whether the group repeats an earlier one
  double score;      // in [0, 1]
};

// The games of a group share a seed, so they are not independent, and a filter may select any number of them.
// The variance is therefore the cluster-robust one of a ratio estimator. For whole groups it equals the
// variance of the group scores.
class ScoreAccumulator {
 public:
  // The samples of a group, and of a game, must be consecutive.
  void addSample(const ScoreSample& sample);
  int64_t getGameCount() const { return gameCount_; }
  EloEstimate computeEstimate() const;

 private:
  int64_t groupNumber_ = -1;
  int rotation_ = 0;
  double groupWeight_ = 0;  // the current group's sample count
  double groupScore_ = 0;

  int64_t gameCount_ = 0;
  double groupCount_ = 0;
  double distinctGroupCount_ = 0;
  double weightSum_ = 0;  // this and the following are sums over groups
  double scoreSum_ = 0;
  double squaredWeightSum_ = 0;
  double squaredScoreSum_ = 0;
  double productSum_ = 0;
};

}  // namespace turf
