// Asynchronous successive halving: finds a best response by spending more nodes on better candidates.
#pragma once

#include <deque>
#include <vector>

#include "bot/search/mixed_strategy.hpp"
#include "bot/search/parameters.hpp"

namespace turf {

// Each rung scores candidates against more of the other seat's actions than the one below, by rollouts that
// are at least as deep. Every candidate enters rung 0, and the best of each rung are promoted to the next.
class SuccessiveHalving {
 public:
  // Searches for the actions of `seat` against `responses`, the strategy of the other seat.
  SuccessiveHalving(const SearchContext& context, const SearchParameters& parameters, int seat,
                    const MixedStrategy& responses, Random& random)
      : context_(context), parameters_(parameters), seat_(seat), responses_(responses), random_(random) {}

  // Searches until `budgetFraction` of the budget is used or no new candidate is found. Returns the best
  // action of the highest rung, or a sample from the policy if nothing could be scored.
  CandidateAction findBestResponse(float budgetFraction);

 private:
  struct Candidate : CandidateAction {
    uint64_t hash;
    int nextRung;
  };
  struct RungEntry {
    Candidate* candidate;
    float score;
  };

  void addCandidate(const CandidateAction& action);
  void scoreInNextRung(Candidate& candidate);
  Candidate* selectPromotion(int extraEntryCount) const;
  const Candidate& getBestCandidate() const;
  CandidateAction sampleCandidate(int idleCount) const;

  const SearchContext& context_;
  const SearchParameters& parameters_;
  int seat_;
  const MixedStrategy& responses_;
  Random& random_;
  std::deque<Candidate> candidates_;
  std::vector<std::vector<RungEntry>> rungs_;  // each nonempty, in descending order of score
};

}  // namespace turf
