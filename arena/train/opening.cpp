#include "arena/train/opening.hpp"

#include "arena/train/formulas.hpp"
#include "arena/train/schedule.hpp"
#include "bot/search/candidates.hpp"
#include "engine/resolver.hpp"
#include "maps/generator.hpp"

namespace turf {
namespace {

// Random offsets to one seat's build and spawn logits, constant during an opening.
class LogitNoise {
 public:
  explicit LogitNoise(Random& random)
      : buildOffset_(sampleOpeningLogitOffset(random)), spawnOffset_(sampleOpeningLogitOffset(random)) {}

  Orders sampleOrders(const State& view, const Network& network, Random& random) const {
    EvaluatedObservation seatView(view, network);
    for (size_t tileOffset = 0; tileOffset < seatView.outputs.size(); tileOffset += kOutputCount) {
      seatView.outputs[tileOffset + kBuild] += buildOffset_;
      for (int output = kByCount; output < kByCoverage; ++output)
        seatView.outputs[tileOffset + kSpawnTable + output] += spawnOffset_;
    }
    return sampleAction(seatView, 1, random).orders;
  }

 private:
  float buildOffset_;
  float spawnOffset_;
};

}  // namespace

State sampleTrainingMap(const Checkpoint& checkpoint, Random& random) {
  const bool isSmall =
      countMillionSamples(checkpoint) < random.nextFloat() * checkpoint.config.curriculumSampleCount ||
      random.nextFloat() < checkpoint.config.smallMapFraction;
  // Training seeds are negative, so matches use training maps only if given a negative seed.
  return generateMap(-1 - static_cast<int64_t>(random.nextUint64() >> 1),
                     isSmall ? League::kSmallMaps : League::kFull);
}

ScriptedOpponents::ScriptedOpponents() {
  for (const char* spec : {"@planner:repeats=0", "@planner:repeats=1", "@spender:repeats=1",
                           "@rusher:repeats=1", "@turtle:repeats=1", "@economist:repeats=1"}) {
    factories_.push_back(createBuiltinBot(spec).makeAgent);
  }
}

std::unique_ptr<Agent> ScriptedOpponents::sampleAgent(Random& random) const {
  return factories_[random.nextInt(static_cast<int>(factories_.size()))]();
}

State playRandomOpening(State state, const Network& network, Agent* scriptedOpponent, Random& random) {
  const std::array<LogitNoise, kSeatCount> logitNoise = {LogitNoise(random), LogitNoise(random)};
  const int turnCount = sampleOpeningTurnCount(state.height, random);
  while (state.turn < turnCount && !state.isTerminal()) {
    SearchBudget budget({0, 1}, state.turn);
    const Orders ownOrders = logitNoise[kMe].sampleOrders(state, network, random);
    const State opponentView = state.toPerspective(kOpponent);
    resolveAndApplyOrders(state, ownOrders,
                          scriptedOpponent == nullptr
                              ? logitNoise[kOpponent].sampleOrders(opponentView, network, random)
                              : scriptedOpponent->selectOrders(opponentView, budget));
  }
  return state;
}

}  // namespace turf
