#include "arena/report/scores/score_accumulator.hpp"

#include <algorithm>

namespace turf {

void ScoreAccumulator::addSample(const ScoreSample& sample) {
  const bool isNewGroup = sample.groupNumber != groupNumber_;
  if (isNewGroup) {
    groupWeight_ = 0;
    groupScore_ = 0;
    ++groupCount_;
    if (!sample.isDuplicate) ++distinctGroupCount_;
  }
  if (isNewGroup || sample.rotation != rotation_) ++gameCount_;
  groupNumber_ = sample.groupNumber;
  rotation_ = sample.rotation;

  // Each sum grows by the change in the current group's term.
  squaredWeightSum_ += 2 * groupWeight_ + 1;
  squaredScoreSum_ += (2 * groupScore_ + sample.score) * sample.score;
  productSum_ += groupScore_ + (groupWeight_ + 1) * sample.score;
  ++weightSum_;
  scoreSum_ += sample.score;
  ++groupWeight_;
  groupScore_ += sample.score;
}

EloEstimate ScoreAccumulator::computeEstimate() const {
  // Below this, the variance is the rounding error of a constant sample.
  constexpr double kMinVariance = 1e-10;
  if (gameCount_ == 0) return estimateElo({});
  const double mean = scoreSum_ / weightSum_;
  const double squaredResidualSum =
      squaredScoreSum_ - 2 * mean * productSum_ + mean * mean * squaredWeightSum_;
  const double variance = groupCount_ * squaredResidualSum / (weightSum_ * weightSum_);
  return estimateElo({std::max(distinctGroupCount_, 1.0), mean, variance < kMinVariance ? 0 : variance});
}

}  // namespace turf
