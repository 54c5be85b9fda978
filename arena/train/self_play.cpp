#include "arena/train/self_play.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "arena/train/advantages.hpp"
#include "arena/train/formulas.hpp"
#include "bot/search/candidates.hpp"
#include "engine/resolver.hpp"

namespace turf {
namespace {

// Samples an action from the policy and appends its decisions to `sampledActions`.
Orders sampleAndRecordAction(const EvaluatedObservation& seatView, std::vector<SampledAction>& sampledActions,
                             Random& random) {
  SampledAction& sampledAction = sampledActions.emplace_back(SampledAction{random});
  return seatView.decodeAction(random, [&](const SubActionList& subActions, const Probabilities& logits) {
    const Probabilities probabilities = computeSoftmax(logits, 1);
    const int index = sampleCategorical(probabilities, random);
    const SubAction& subAction = subActions[index];
    sampledAction.decisions.push_back(
        {index, probabilities[index], subAction.from, subAction.action != Action::kMove});
    return index;
  });
}

// Both states must be successors of the same position.
bool isSameSuccessor(const State& left, const State& right) {
  return left.matter == right.matter && left.owned == right.owned && left.recyclers == right.recyclers &&
         left.robots == right.robots;
}

// A position evaluated from the perspective of each learning seat.
struct LearnerViews {
  LearnerViews(const State& state, const Network& network, int seatCount) {
    seatViews.reserve(seatCount);
    for (int seat = 0; seat < seatCount; ++seat) {
      const EvaluatedObservation& seatView = seatViews.emplace_back(state.toPerspective(seat), network);
      valueEstimates.emplace_back(seatView.observation, seatView.outputs);
    }
  }

  // The two perspectives have different errors, so their mean is more accurate than either.
  ValueEstimate computeMeanEstimate() const {
    ValueEstimate mean = valueEstimates[kMe];
    if (valueEstimates.size() == kSeatCount) {
      addWeightedEstimate(mean, valueEstimates[kOpponent], -1);
      scaleEstimate(mean, 1.F / kSeatCount);
    }
    return mean;
  }

  const Observation& getObservation() const { return seatViews[kMe].observation; }

  std::vector<EvaluatedObservation> seatViews;
  std::vector<ValueEstimate> valueEstimates;
};

class TrainingGame {
 public:
  TrainingGame(const Network& network, Agent* opponent, const TrainingConfig& config, bool isDistilling,
               Random& random)
      : network_(network),
        opponent_(opponent),
        learnerCount_(opponent == nullptr ? kSeatCount : 1),
        config_(config),
        isDistilling_(isDistilling),
        random_(random) {}

  Episode playToEnd(const State& startState) {
    LearnerViews views(startState, network_, learnerCount_);
    ValueEstimate valueEstimate = views.computeMeanEstimate();
    while (views.getObservation().getTileCount() > 0 &&
           !shouldTruncateGame(valueEstimate.expectedOutcome, random_)) {
      turns_.push_back({{}, valueEstimate, valueEstimate});
      views = random_.nextFloat() < config_.searchedTurnFraction
                  ? playSearchedTurn(views.seatViews)
                  : playOneTurn(std::move(views.seatViews), turns_.back());
      valueEstimate = views.computeMeanEstimate();
    }
    if (isDistilling_) {
      copyEstimatesToTargets(turns_);
    } else {
      computeLambdaReturns(turns_, valueEstimate, config_);
    }

    Episode episode{{}, views.getObservation().state.turn};
    for (TrainingTurn& turn : turns_) {
      std::move(turn.samples.begin(), turn.samples.end(), std::back_inserter(episode.samples));
    }
    return episode;
  }

 private:
  Orders selectOpponentOrders(const State& state) const {
    SearchBudget budget({0, 1}, state.turn);
    return opponent_->selectOrders(state.toPerspective(kOpponent), budget);
  }

  // One seat plays the best of several candidates against the other's action. A search prefers the positions
  // that the network overrates, so these are the ones whose values most need training.
  LearnerViews playSearchedTurn(const std::vector<EvaluatedObservation>& seatViews) {
    const State& state = seatViews[kMe].observation.state;
    const int seat = random_.nextInt(learnerCount_);
    const float temperature = sampleSearchTemperature(random_);
    std::array<Orders, kSeatCount> orders;
    orders[1 - seat] = opponent_ == nullptr ? sampleAction(seatViews[1 - seat], 1, random_).orders
                                            : selectOpponentOrders(state);
    std::vector<State> successors(config_.actionSampleCount, state);
    for (State& successor : successors) {
      orders[seat] = sampleAction(seatViews[seat], temperature, random_).orders;
      resolveAndApplyOrders(successor, orders[kMe], orders[kOpponent]);
    }
    const std::vector<ValueEstimate> estimates = evaluateSuccessors(successors, {});
    const auto best = std::ranges::max_element(estimates, {}, [seat](const ValueEstimate& estimate) {
      return seat == kMe ? estimate.getUtility() : -estimate.getUtility();
    });
    return {successors[best - estimates.begin()], network_, learnerCount_};
  }

  // Both seats' actions are resampled for each pair. Under mixed strategies most of an action's variance
  // comes from the opponent's action, and a single shared opponent action would leave it in the advantages.
  LearnerViews playOneTurn(std::vector<EvaluatedObservation> seatViews, TrainingTurn& turn) {
    const State& state = seatViews[kMe].observation.state;
    const Orders opponentOrders = opponent_ == nullptr ? Orders{} : selectOpponentOrders(state);
    std::array<std::vector<SampledAction>, kSeatCount> sampledActions;
    std::vector<State> successors(config_.actionSampleCount, state);
    for (State& successor : successors) {
      const Orders ownOrders = sampleAndRecordAction(seatViews[kMe], sampledActions[kMe], random_);
      resolveAndApplyOrders(successor, ownOrders,
                            opponent_ == nullptr ? sampleAndRecordAction(seatViews[kOpponent],
                                                                         sampledActions[kOpponent], random_)
                                                 : opponentOrders);
    }
    for (int seat = 0; seat < learnerCount_; ++seat)
      turn.samples.push_back({std::move(seatViews[seat].observation), std::move(sampledActions[seat])});

    LearnerViews successorViews(successors[0], network_, learnerCount_);
    if (!isDistilling_)
      computeAdvantages(turn, evaluateSuccessors(successors, {successorViews.valueEstimates[kMe]}), config_);
    return successorViews;
  }

  // `valueEstimates` has those that are known, of the first states. A low-entropy policy often yields
  // duplicate successors, which reuse the earlier evaluation.
  std::vector<ValueEstimate> evaluateSuccessors(const std::vector<State>& states,
                                                std::vector<ValueEstimate> valueEstimates) const {
    valueEstimates.reserve(states.size());
    for (auto state = states.begin() + std::ssize(valueEstimates); state != states.end(); ++state) {
      const auto duplicate = std::find_if(states.begin(), state, [&](const State& previousState) {
        return isSameSuccessor(*state, previousState);
      });
      if (duplicate == state) {
        const Observation observation(*state);
        valueEstimates.emplace_back(observation, network_.evaluate(observation));
      } else {
        valueEstimates.push_back(valueEstimates[duplicate - states.begin()]);
      }
    }
    return valueEstimates;
  }

  const Network& network_;
  Agent* opponent_;
  int learnerCount_;
  const TrainingConfig& config_;
  bool isDistilling_;
  Random& random_;
  std::vector<TrainingTurn> turns_;
};

}  // namespace

Episode playEpisode(const State& startState, const Network& network, Agent* opponent,
                    const TrainingConfig& config, bool isDistilling, Random& random) {
  return TrainingGame(network, opponent, config, isDistilling, random).playToEnd(startState);
}

}  // namespace turf
