#include "arena/train/cpu_backend.hpp"

#include <algorithm>

#include "arena/train/backpropagator.hpp"
#include "arena/train/feature_mask.hpp"
#include "arena/train/importance_sampling.hpp"
#include "arena/train/opening.hpp"
#include "arena/train/parallel.hpp"
#include "arena/train/policy_agent.hpp"
#include "arena/train/quantizer.hpp"
#include "arena/train/schedule.hpp"
#include "arena/train/self_play.hpp"

namespace turf {
namespace {

// Gradients are summed in fixed-size chunks, so that rounding does not depend on the thread count.
constexpr size_t kSamplesPerChunk = 16;
constexpr float kScriptedOpeningFraction = 0.3F;  // of the randomized openings

SampleError computeSampleError(const TrainingSample& sample) {
  SampleError error = {0, 0, 0, sample.hasValueTarget ? sample.absoluteValueError : 0};
  for (const SampledAction& action : sample.actions) {
    for (const Decision& decision : action.decisions)
      error.addDecision(decision.advantage, decision.behaviorProbability);
  }
  return error;
}

class CpuBackend : public TrainingBackend {
 public:
  CpuBackend(Checkpoint& checkpoint, int threadCount) : checkpoint_(checkpoint), threadCount_(threadCount) {
    if (!checkpoint.targetBot.empty()) createTarget_ = createBuiltinBot(checkpoint.targetBot).makeAgent;
  }

  RoundResult runRound(Random& random) override {
    std::vector<uint64_t> seeds(checkpoint_.config.gamesPerIteration);
    for (uint64_t& seed : seeds) seed = random.nextUint64();
    const Network actor(checkpoint_.teacher.empty() ? quantize(checkpoint_.model, checkpoint_.optimizerState)
                                                    : checkpoint_.teacher,
                        selectFastestKernel());
    std::vector<Episode> episodes(seeds.size());
    runParallelFor(seeds.size(), threadCount_, [&] {
      return [&](size_t gameIndex) { episodes[gameIndex] = playGame(actor, Random(seeds[gameIndex])); };
    });

    IterationMetrics metrics;
    std::vector<const TrainingSample*> samples;
    std::vector<SampleError> errors;
    for (const Episode& episode : episodes) {
      for (const TrainingSample& sample : episode.samples) {
        samples.push_back(&sample);
        errors.push_back(computeSampleError(sample));
      }
      ++metrics.gameCount;
      metrics.turnCount += episode.turnCount;
    }
    const EpochPlan plan = planEpoch(errors, checkpoint_, random);
    for (size_t batchIndex = 0; batchIndex < plan.batchCount && !samples.empty(); ++batchIndex)
      metrics.loss += trainOnBatch(samples, plan, batchIndex);
    return {std::ssize(samples), metrics};
  }

 private:
  Episode playGame(const Network& actor, Random random) const {
    TrainingConfig config = checkpoint_.config;
    config.localAdvantageWeight *= computeDecayFactor(checkpoint_);
    State startState = sampleTrainingMap(checkpoint_, random);
    const std::vector<WeightBytes>& pool = checkpoint_.opponentPool;
    const float opponentSelector = random.nextFloat();
    std::unique_ptr<Agent> opponent;
    if (createTarget_) {
      opponent = createTarget_();
    } else if (opponentSelector < config.scriptedOpponentFraction) {
      opponent = scriptedOpponents_.sampleAgent(random);
    } else if (opponentSelector < config.scriptedOpponentFraction + config.opponentPoolFraction &&
               !pool.empty()) {
      const WeightBytes& snapshot = pool[random.nextInt(static_cast<int>(pool.size()))];
      opponent = createPolicyFactory(snapshot, random.nextUint64())();
    } else if (random.nextFloat() < config.randomOpeningFraction) {
      const std::unique_ptr<Agent> scriptedOpponent =
          random.nextFloat() < kScriptedOpeningFraction ? scriptedOpponents_.sampleAgent(random) : nullptr;
      startState = playRandomOpening(startState, actor, scriptedOpponent.get(), random);
    }
    Episode episode =
        playEpisode(startState, actor, opponent.get(), config, !checkpoint_.teacher.empty(), random);
    for (TrainingSample& sample : episode.samples) sample.hasValueTarget = !opponent || createTarget_;
    return episode;
  }

  LossMetrics trainOnBatch(const std::vector<const TrainingSample*>& samples, const EpochPlan& plan,
                           size_t batchIndex) {
    const std::span<const WeightedSample> batch = plan.getBatch(batchIndex);
    const size_t chunkCount = (batch.size() + kSamplesPerChunk - 1) / kSamplesPerChunk;
    Model gradient(checkpoint_.model.getArchitecture());
    std::vector<Model> chunkGradients(chunkCount, gradient);
    std::vector<LossMetrics> chunkMetrics(chunkCount);
    runParallelFor(chunkCount, threadCount_, [&] {
      return [&, backpropagator = Backpropagator(checkpoint_.model),
              outputGradients = std::vector<float>()](size_t chunkIndex) mutable {
        const size_t firstIndex = chunkIndex * kSamplesPerChunk;
        for (const auto [index, weight] :
             batch.subspan(firstIndex, std::min(kSamplesPerChunk, batch.size() - firstIndex))) {
          const TrainingSample& sample = *samples[index];
          chunkMetrics[chunkIndex] += computeLoss(sample, backpropagator.runForward(sample.observation),
                                                  plan.lossWeights, outputGradients) *
                                      weight;
          for (float& outputGradient : outputGradients) outputGradient *= weight;
          backpropagator.runBackward(sample.observation, outputGradients, chunkGradients[chunkIndex]);
        }
      };
    });
    LossMetrics total;
    std::vector<float>& sum = gradient.getParameters();
    for (size_t chunkIndex = 0; chunkIndex < chunkCount; ++chunkIndex) {
      for (size_t i = 0; i < sum.size(); ++i)
        sum[i] += plan.gradientScale * chunkGradients[chunkIndex].getParameters()[i];
      total += chunkMetrics[chunkIndex];
    }
    applySoapStep(checkpoint_.model, std::move(gradient), computeLearningRate(checkpoint_),
                  checkpoint_.optimizerState);
    maskInputFeatures(checkpoint_.model, checkpoint_.config);
    return total;
  }

  Checkpoint& checkpoint_;
  int threadCount_;
  ScriptedOpponents scriptedOpponents_;
  AgentFactory createTarget_;
};

}  // namespace

std::unique_ptr<TrainingBackend> createCpuBackend(Checkpoint& checkpoint, int threadCount) {
  return std::make_unique<CpuBackend>(checkpoint, threadCount);
}

}  // namespace turf
