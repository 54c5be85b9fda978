#include "bot/search/searcher.hpp"

#include <cmath>

#include "bot/analysis/front_line.hpp"
#include "bot/network/value_estimate.hpp"
#include "bot/planner/planner.hpp"
#include "bot/search/successive_halving.hpp"

namespace turf {

Orders Searcher::selectOrders(const State& view, SearchBudget& budget) {
  const EvaluatedObservation ownView(view, *network_);
  if (ownView.observation.getTileCount() == 0) return planTurn(view, {}, random_);

  const std::unique_ptr<const EvaluatedObservation> previousView = std::move(opponentView_);
  // After a stall, the remaining set-up of the search could exceed the server's limit.
  if (!parameters_.useSearch || budget.isExhausted())
    return sampleAction(ownView, parameters_.temperature, random_).orders;
  if (previousView) opponentModel_.observeTurn(*previousView, lastOrders_, view, parameters_, random_);
  opponentView_ = std::make_unique<const EvaluatedObservation>(view.toPerspective(kOpponent), *network_);
  const auto clusterTiles = [this](const EvaluatedObservation& seatView) {
    return TileClusters(seatView.observation, seatView.embeddings, parameters_.mergeTolerance);
  };
  lastOrders_ = searchOrders({{&ownView, opponentView_.get()},
                              *network_,
                              budget,
                              {clusterTiles(ownView), clusterTiles(*opponentView_)}});
  return lastOrders_;
}

Orders Searcher::searchOrders(const SearchContext& context) {
  const EvaluatedObservation& ownView = *context.seatViews[kMe];
  // Where the outcome is nearly certain, a short search is sufficient to detect blunders.
  const float budgetFraction = std::abs(ValueEstimate(ownView.observation, ownView.outputs).expectedOutcome) >
                                       parameters_.certaintyThreshold
                                   ? parameters_.certainBudgetFraction
                                   : 1;
  const float plannerFraction = opponentModel_.getPlannerFraction(parameters_);
  MixedStrategy opponentStrategy =
      sampleStrategy(*opponentView_, plannerFraction, parameters_, context.budget, random_);

  if (FrontLine(ownView.observation.state, ownView.observation.territory).turnsUntilContact >
      parameters_.maxContactTurns) {
    // The two actions cannot meet on any tile, so the budget is better spent on more candidates.
    opponentStrategy.resize(1);
  } else if (parameters_.opponentBudgetFraction > 0) {
    // An opponent that plays like the policy probably searches too, against the policy's actions for kMe.
    const float policyFraction = 1 - plannerFraction;
    SearchParameters ownModelParameters = parameters_;
    ownModelParameters.opponentTemperature = parameters_.ownModelTemperature;
    const MixedStrategy ownStrategy = sampleStrategy(ownView, 0, ownModelParameters, context.budget, random_);
    addWeightedAction(
        opponentStrategy,
        SuccessiveHalving(context, parameters_, kOpponent, ownStrategy, random_)
            .findBestResponse(budgetFraction * policyFraction * parameters_.opponentBudgetFraction),
        policyFraction * parameters_.opponentSearchWeight);
  }
  return SuccessiveHalving(context, parameters_, kMe, opponentStrategy, random_)
      .findBestResponse(budgetFraction)
      .orders;
}

}  // namespace turf
