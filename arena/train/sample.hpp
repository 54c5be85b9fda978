// One seat's turn in a training game: the observation, the sampled actions and the value targets.
#pragma once

#include <vector>

#include "bot/network/observation.hpp"
#include "engine/random.hpp"

namespace turf {

struct Decision {
  int subActionIndex;         // index in ActionDecoder::listLegalSubActions()
  float behaviorProbability;  // at sampling time
  Cell cell;                  // the origin; kNoCell for kEndPurchases
  bool isPurchase;
  float advantage = 0;
};

struct SampledAction {
  Random decoderRandom;  // generator state passed to the ActionDecoder
  std::vector<Decision> decisions{};
};

struct TrainingSample {
  Observation observation;
  std::vector<SampledAction> actions{};  // the first was played

  // False in games against other agents, which train only the policy: the value head predicts self-play.
  bool hasValueTarget = true;
  std::vector<float> ownershipTargets{};  // one per tile of the observation
  float outcomeTarget = 0;
  float absoluteValueError = 0;  // between the targets' utility and the predicted utility
};

}  // namespace turf
