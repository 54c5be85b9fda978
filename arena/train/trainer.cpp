#include "arena/train/trainer.hpp"

#include <algorithm>
#include <chrono>

#include "bot/search_budget.hpp"

namespace turf {
namespace {

constexpr int kPoolSnapshotInterval = 100;
constexpr size_t kMaxOpponentPoolSize = 16;

}  // namespace

void Trainer::updateEmaAndPool() {
  // Early iterations use a higher EMA rate, because the model improves too fast for a long average.
  constexpr float kEmaWarmupIterations = 10;
  const float emaRate = std::clamp(kEmaWarmupIterations / static_cast<float>(checkpoint_.iterationCount),
                                   checkpoint_.config.emaRate, 1.F);
  std::vector<float>& emaParameters = checkpoint_.emaModel.getParameters();
  std::vector<float>& modelParameters = checkpoint_.model.getParameters();
  for (size_t i = 0; i < emaParameters.size(); ++i) {
    const float difference = modelParameters[i] - emaParameters[i];
    emaParameters[i] += emaRate * difference;
    modelParameters[i] -= checkpoint_.config.emaPullback * difference;
  }

  if (checkpoint_.iterationCount % kPoolSnapshotInterval != 0) return;
  checkpoint_.opponentPool.push_back(exportNetwork(checkpoint_));
  // Random eviction, unlike FIFO, retains snapshots of all ages.
  if (checkpoint_.opponentPool.size() > kMaxOpponentPoolSize)
    checkpoint_.opponentPool.erase(checkpoint_.opponentPool.begin() +
                                   Random(checkpoint_.iterationCount).nextInt(kMaxOpponentPoolSize));
}

void Trainer::runIteration(IterationMetrics& metrics) {
  const Clock::time_point startTime = Clock::now();
  Random random(Random(checkpoint_.config.seed).nextUint64() + checkpoint_.iterationCount);
  const RoundResult result = backend_->runRound(random);
  metrics.loss += result.metrics.loss;
  metrics.gameCount += result.metrics.gameCount;
  metrics.turnCount += result.metrics.turnCount;
  ++checkpoint_.iterationCount;
  checkpoint_.sampleCount += result.sampleCount;
  updateEmaAndPool();
  checkpoint_.elapsedSeconds += std::chrono::duration<double>(Clock::now() - startTime).count();
}

}  // namespace turf
