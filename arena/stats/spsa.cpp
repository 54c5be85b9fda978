#include "arena/stats/spsa.hpp"

#include <algorithm>
#include <cmath>

#include "engine/random.hpp"

namespace turf {
namespace {

// Spall's recommended exponents alpha and gamma, and stability constant A as a fraction of groupCount.
constexpr double kStepDecay = 0.602;
constexpr double kPerturbationDecay = 0.101;
constexpr double kStabilityFraction = 0.1;
// The step size is divided by sqrt(groupCount), so that a parameter with no effect random-walks about a sixth
// of its range for any groupCount.
constexpr double kFinalStepScale = 0.08;
// With a smaller perturbation, an integer parameter would often be equal in `plus` and `minus`.
constexpr double kMinIntegerPerturbation = 0.5;

}  // namespace

Spsa::Trial Spsa::createTrial(const Values& values, int64_t groupIndex) const {
  const auto totalGroupCount = static_cast<double>(settings_.groupCount);
  const double decayBase = (kStabilityFraction + 1) * totalGroupCount /
                           (kStabilityFraction * totalGroupCount + static_cast<double>(groupIndex + 1));
  const double perturbationFraction = settings_.perturbationSize * std::pow(decayBase, kPerturbationDecay);
  const double stepFraction =
      settings_.learningRate * kFinalStepScale / std::sqrt(totalGroupCount) * std::pow(decayBase, kStepDecay);
  Random random(Random(settings_.seed).nextUint64() + Random(groupIndex).nextUint64());
  Trial newTrial;
  for (size_t index = 0; index < bounds_.size(); ++index) {
    const SpsaBounds& parameterBounds = bounds_[index];
    const double range = parameterBounds.maximum - parameterBounds.minimum;
    const double sign = random.nextInt(2) == 0 ? 1 : -1;
    const double perturbation = sign * std::max(perturbationFraction * range,
                                                parameterBounds.isInteger ? kMinIntegerPerturbation : 0);
    // Stochastic rounding, so that an integer parameter's expected value equals its fractional value.
    const double dither = random.nextFloat();
    const auto roundAndClamp = [&](double value) {
      return std::clamp(parameterBounds.isInteger ? std::floor(value + dither) : value,
                        parameterBounds.minimum, parameterBounds.maximum);
    };
    newTrial.plus.push_back(roundAndClamp(values[index] + perturbation));
    newTrial.minus.push_back(roundAndClamp(values[index] - perturbation));
    newTrial.step.push_back(sign * stepFraction * range);
  }
  return newTrial;
}

void Spsa::applyUpdate(Values& values, const Trial& trial, double scoreDifference) const {
  for (size_t index = 0; index < bounds_.size(); ++index) {
    values[index] = std::clamp(values[index] + scoreDifference * trial.step[index], bounds_[index].minimum,
                               bounds_[index].maximum);
  }
}

Spsa::Values Spsa::computeTailAverage(const std::vector<Values>& trajectory) const {
  constexpr size_t kTailDivisor = 5;
  const size_t tailLength = (trajectory.size() + kTailDivisor - 1) / kTailDivisor;
  Values mean(bounds_.size());
  for (size_t index = 0; index < bounds_.size(); ++index) {
    for (size_t iteration = trajectory.size() - tailLength; iteration < trajectory.size(); ++iteration)
      mean[index] += trajectory[iteration][index];
    mean[index] /= static_cast<double>(tailLength);
    if (bounds_[index].isInteger) mean[index] = std::round(mean[index]);
  }
  return mean;
}

}  // namespace turf
