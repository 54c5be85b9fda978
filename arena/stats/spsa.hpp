// SPSA, simultaneous perturbation stochastic approximation (Spall), as used for engine tuning: perturb every
// parameter with a random sign, play the two opposite perturbations against each other, and step toward the
// winner.
#pragma once

#include <cstdint>
#include <vector>

namespace turf {

struct SpsaBounds {
  double minimum;
  double maximum;
  bool isInteger;
};

struct SpsaSettings {
  int64_t groupCount = 0;           // total for the tuning run
  double perturbationSize = 0.125;  // at the last iteration, as a fraction of each range
  double learningRate = 1;          // step size multiplier
  uint64_t seed = 0;
};

class Spsa {
 public:
  using Values = std::vector<double>;
  struct Trial {
    Values plus;
    Values minus;
    Values step;  // the update per unit of scoreDifference
  };

  Spsa(std::vector<SpsaBounds> bounds, const SpsaSettings& settings)
      : bounds_(std::move(bounds)), settings_(settings) {}

  // Deterministic in its arguments, so a tuning run is reproducible with any thread count.
  Trial createTrial(const Values& values, int64_t groupIndex) const;
  // `scoreDifference` is in [-2, 2]: with two seats, the wins minus the losses of `plus` in the group.
  void applyUpdate(Values& values, const Trial& trial, double scoreDifference) const;
  // The mean of the last 20% of `trajectory`, which has lower variance than the final iterate. Integer
  // parameters are rounded.
  Values computeTailAverage(const std::vector<Values>& trajectory) const;

 private:
  std::vector<SpsaBounds> bounds_;
  SpsaSettings settings_;
};

}  // namespace turf
