#include "arena/report/html/game_analysis.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "arena/agents/registry.hpp"
#include "arena/agents/weights_file.hpp"
#include "bot/network/value_estimate.hpp"

namespace turf {
namespace {

constexpr size_t kMaxEvaluationChanges = 5;
constexpr double kMinEvaluationChange = 0.03;

// Expected outcome for seat kMe, from -1 (certain loss) to 1 (certain win).
double predictExpectedOutcome(const State& state) {
  static const Network network(readWeights(""));
  const Observation observation(state);
  return ValueEstimate(observation,
                       observation.getTileCount() > 0 ? network.evaluate(observation) : std::vector<float>())
      .expectedOutcome;
}

// Fills the interior of `probabilities`, whose first and last elements are set, by bisection.
void fillWinProbabilities(std::span<const State> positions, std::span<double> probabilities,
                          size_t maxTurnStride) {
  const size_t stride = positions.size() - 1;
  if (stride <= 1) return;
  const size_t middle = stride / 2;
  const bool isSteady = stride <= maxTurnStride &&
                        std::abs(probabilities.back() - probabilities.front()) < kMinEvaluationChange;
  probabilities[middle] = isSteady ? std::lerp(probabilities.front(), probabilities.back(),
                                               static_cast<double>(middle) / static_cast<double>(stride))
                                   : estimateWinProbability(positions[middle]);
  fillWinProbabilities(positions.first(middle + 1), probabilities.first(middle + 1), maxTurnStride);
  fillWinProbabilities(positions.subspan(middle), probabilities.subspan(middle), maxTurnStride);
}

}  // namespace

AnalysisLimits shareAnalysisLimits(size_t gameCount) {
  constexpr int kMinNodeLimit = 10;
  constexpr int kMaxTurnStride = 4;
  const auto divisor = static_cast<int>(std::max<size_t>(gameCount, 1));
  return {std::max(AnalysisLimits().searchNodeLimit / divisor, kMinNodeLimit),
          std::min(divisor, kMaxTurnStride)};
}

double estimateWinProbability(const State& state) {
  // The network is not exactly antisymmetric in the seats, so average both perspectives.
  const double expectedOutcome =
      (predictExpectedOutcome(state) - predictExpectedOutcome(state.toPerspective(1))) / 2;
  return (1 + expectedOutcome) / 2;
}

std::vector<double> estimateWinProbabilities(std::span<const State> positions, int maxTurnStride) {
  if (positions.empty()) return {};
  std::vector<double> probabilities(positions.size(), estimateWinProbability(positions.front()));
  probabilities.back() = estimateWinProbability(positions.back());
  fillWinProbabilities(positions, probabilities, maxTurnStride);
  return probabilities;
}

std::vector<int> findLargestEvaluationChanges(const std::vector<double>& winProbabilities,
                                              bool endsInForfeit) {
  const auto computeChange = [&](int turn) {
    return std::abs(winProbabilities[turn + 1] - winProbabilities[turn]);
  };
  std::vector<int> turns;
  const int turnCount = static_cast<int>(winProbabilities.size()) - 1;
  for (int turn = 0; turn < (endsInForfeit ? turnCount : turnCount - 1); ++turn) {
    if (computeChange(turn) >= kMinEvaluationChange) turns.push_back(turn);
  }
  std::ranges::stable_sort(turns, std::greater(), computeChange);
  turns.resize(std::min(turns.size(), kMaxEvaluationChanges));
  std::ranges::sort(turns);
  return turns;
}

Orders searchBestOrders(const State& state, int seat, int nodeLimit) {
  static const BuiltinBot analysisBot = createBuiltinBot("@turf");
  SearchBudget budget({.nodeLimit = nodeLimit}, state.turn);
  return analysisBot.makeAgent()->selectOrders(state.toPerspective(seat), budget);
}

}  // namespace turf
