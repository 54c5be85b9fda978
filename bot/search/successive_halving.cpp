#include "bot/search/successive_halving.hpp"

#include <algorithm>
#include <cmath>

#include "bot/orders_hash.hpp"
#include "bot/search/rollout.hpp"

namespace turf {

CandidateAction SuccessiveHalving::findBestResponse(float budgetFraction) {
  // A candidate is idle if it costs no node. Their limit bounds the time under a node limit.
  constexpr int kMaxIdleCount = 100;
  // After this many, the position has few actions left to try. Each further one then counts as an entry of
  // every rung, so that the budget goes to promotions.
  constexpr int kSaturationIdleCount = 80;
  const EvaluatedObservation& seatView = *context_.seatViews[seat_];
  const auto hasBudget = [&] { return context_.budget.getUsedFraction() < budgetFraction; };

  addCandidate(sampleAction(seatView, parameters_.temperature, random_));
  if (parameters_.usePlannerActions && hasBudget()) addCandidate(samplePlannerAction(seatView, 0, random_));
  for (int idleCount = 0; idleCount < kMaxIdleCount && hasBudget();) {
    if (Candidate* const promoted = selectPromotion(std::max(0, idleCount - kSaturationIdleCount))) {
      scoreInNextRung(*promoted);
    } else {
      const size_t nodeCount = context_.transpositions.size();
      addCandidate(sampleCandidate(idleCount));
      idleCount = context_.transpositions.size() > nodeCount ? 0 : idleCount + 1;
    }
  }
  return static_cast<const CandidateAction&>(getBestCandidate());
}

void SuccessiveHalving::addCandidate(const CandidateAction& action) {
  const uint64_t hash = hashOrders(action.orders);
  for (const Candidate& candidate : candidates_) {
    if (candidate.hash == hash) return;
  }
  candidates_.push_back({action, hash, 0});
  scoreInNextRung(candidates_.back());
}

// Has no effect on the rungs if the budget runs out.
void SuccessiveHalving::scoreInNextRung(Candidate& candidate) {
  const int rung = candidate.nextRung;
  const int depth = rung == 0 ? 0 : parameters_.rolloutDepth + rung / 2;
  const double responseLimit = std::pow(parameters_.responseGrowth, rung);
  float weightedSum = 0;
  float totalWeight = 0;
  float minUtility = 0;
  for (int index = 0; index < responseLimit && index < static_cast<int>(responses_.size()); ++index) {
    const WeightedAction& response = responses_[index];
    const std::optional<float> ownUtility =
        seat_ == kMe ? evaluateByRollout(context_, candidate.orders, response.orders, depth, parameters_)
                     : evaluateByRollout(context_, response.orders, candidate.orders, depth, parameters_);
    if (!ownUtility) return;
    const float utility = seat_ == kMe ? *ownUtility : -*ownUtility;
    weightedSum += response.weight * utility;
    totalWeight += response.weight;
    if (index == 0 || utility < minUtility) minUtility = utility;
  }
  // The policy is a prior, which matters less as the evidence grows.
  const float penalty = parameters_.logProbabilityWeight * candidate.negativeLogProbability /
                        static_cast<float>(std::pow(parameters_.logProbabilityDecay, rung));
  const float score =
      minUtility + parameters_.opponentModelWeight * (weightedSum / totalWeight - minUtility) - penalty;

  if (rung == static_cast<int>(rungs_.size())) rungs_.emplace_back();
  std::vector<RungEntry>& entries = rungs_[candidate.nextRung++];
  entries.insert(
      std::find_if(entries.begin(), entries.end(), [score](RungEntry entry) { return entry.score < score; }),
      {&candidate, score});
}

// Returns the best candidate of the highest rung that is due for promotion, or nullptr.
SuccessiveHalving::Candidate* SuccessiveHalving::selectPromotion(int extraEntryCount) const {
  for (int rung = std::min(static_cast<int>(rungs_.size()), parameters_.maxRolloutRungs) - 1; rung >= 0;
       --rung) {
    const int entryCount = static_cast<int>(rungs_[rung].size());
    const int quota = std::min(entryCount, static_cast<int>(static_cast<float>(entryCount + extraEntryCount) *
                                                            (rung == 0 ? parameters_.firstPromotionFraction
                                                                       : parameters_.promotionFraction)));
    // A single entry in the next rung would be compared with nothing.
    for (int rank = 0; rank < quota && quota > 1; ++rank) {
      if (rungs_[rung][rank].candidate->nextRung == rung + 1) return rungs_[rung][rank].candidate;
    }
  }
  return nullptr;
}

const SuccessiveHalving::Candidate& SuccessiveHalving::getBestCandidate() const {
  return rungs_.empty() ? candidates_[0] : *rungs_.back()[0].candidate;
}

CandidateAction SuccessiveHalving::sampleCandidate(int idleCount) const {
  const EvaluatedObservation& seatView = *context_.seatViews[seat_];
  // A low-entropy policy mostly yields duplicates, so each consecutive one raises the temperature.
  const float temperatureFactor = 1 + parameters_.temperatureGrowth * static_cast<float>(idleCount);
  if (random_.nextFloat() < parameters_.resampleProbability)
    return sampleAction(seatView, temperatureFactor * parameters_.resampleTemperature, random_);
  const Orders& parentOrders = getBestCandidate().orders;
  const int radius = random_.nextInt(parameters_.maxNeighborhoodRadius + 1);
  return resampleActionLocally(seatView, parentOrders,
                               sampleNeighborhood(seatView, parentOrders, radius, random_),
                               temperatureFactor * parameters_.neighborhoodTemperature, random_);
}

}  // namespace turf
