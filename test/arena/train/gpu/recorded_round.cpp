#include "test/arena/train/gpu/recorded_round.hpp"

#include "arena/train/opening.hpp"
#include "bot/network/action_decoder.hpp"
#include "engine/resolver.hpp"
#include "maps/generator.hpp"

namespace turf::gpu {
namespace {

int16_t toHostCell(int cell) {
  return static_cast<int16_t>(toCell(toDevicePoint(cell).x, toDevicePoint(cell).y));
}

Position generateStartPosition(Random& random) {
  constexpr int kMaxTurnCount = 24;
  const ScriptedOpponents opponents;
  const std::array agents = {opponents.sampleAgent(random), opponents.sampleAgent(random)};
  State state = generateMap(random.nextInt(INT_MAX));
  for (int turnCount = random.nextInt(kMaxTurnCount); state.turn < turnCount;) {
    SearchBudget budget({0, 1}, state.turn);
    const Orders orders = agents[kMe]->selectOrders(state, budget);
    State next = state;
    resolveAndApplyOrders(next, orders,
                          agents[kOpponent]->selectOrders(state.toPerspective(kOpponent), budget));
    if (Observation(next).getTileCount() == 0) break;
    state = next;
  }
  return convertState(state);
}

std::vector<SubAction> listSubActions(const ActionRecord& action) {
  std::vector<SubAction> subActions;
  for (int decision = 0; decision < action.decisionCount; ++decision) {
    const int16_t from = toHostCell(action.cells[decision]);
    const int option = action.options[decision];
    if (decision < action.moveCount) {
      subActions.push_back({Action::kMove, 1, from,
                            static_cast<int16_t>(option == kStayOption ? from : getNeighbors(from)[option])});
    } else {
      subActions.push_back(option == kEndOption
                               ? kEndPurchases
                               : SubAction{option % 2 == 1 ? Action::kSpawn : Action::kBuild, 1, from, from});
    }
  }
  return subActions;
}

// The bot's decoder orders equally distant stacks at random, so this searches for a seed with the recorded
// order.
std::optional<SampledAction> convertAction(const Observation& observation, const ActionRecord& action) {
  constexpr int kMaxAttemptCount = 300;
  const std::vector<SubAction> subActions = listSubActions(action);
  for (int attempt = 0; attempt < kMaxAttemptCount; ++attempt) {
    SampledAction converted{Random(attempt)};
    Random random = converted.decoderRandom;
    turf::ActionDecoder decoder(observation, random);
    for (const SubAction& expected : subActions) {
      const SubActionList options = decoder.listLegalSubActions();
      const SubAction* const option = std::ranges::find_if(options, [&](const SubAction& candidate) {
        return candidate.action == expected.action && candidate.from == expected.from &&
               candidate.to == expected.to;
      });
      if (option == options.end()) break;
      const size_t index = converted.decisions.size();
      converted.decisions.push_back({static_cast<int>(option - options.begin()), action.probabilities[index],
                                     expected.from, expected.action != Action::kMove,
                                     action.advantages[index]});
      decoder.applySubAction(expected);
    }
    if (converted.decisions.size() == subActions.size()) return converted;
  }
  return std::nullopt;
}

}  // namespace

State convertPosition(const Position& position) {
  State state;
  state.width = position.width;
  state.height = position.height;
  state.turn = position.turn;
  state.noProgressTurnsLeft = position.noProgressTurnsLeft;
  state.matter = {position.matter[kMe], position.matter[kOpponent]};
  for (int cell = 0; cell < kGridSize; ++cell) {
    if (position.scrap[cell] == 0) continue;
    const int owner = hasCell(position.owned[kMe], cell)         ? kMe
                      : hasCell(position.owned[kOpponent], cell) ? kOpponent
                                                                 : kNoOwner;
    state.setTile(toHostCell(cell), position.scrap[cell], owner, position.robots[cell],
                  hasCell(position.recyclers, cell));
  }
  return state;
}

ValueEstimate convertValue(const ValueVector& value) {
  ValueEstimate estimate(Observation(State()), {});
  estimate.margin = value.values[ValueVector::kMarginIndex];
  estimate.expectedOutcome = value.getOutcome();
  for (int y = 0; y < kMaxHeight; ++y) {
    for (int x = 0; x < kMaxWidth; ++x) estimate.ownership[toCell(x, y)] = value.values[toDeviceCell(x, y)];
  }
  return estimate;
}

void loadModel(Accelerator& accelerator, NetworkRole role, const Model& model) {
  const DeviceArray<float> parameters(accelerator, model.getParameters().size());
  parameters.uploadElements(model.getParameters());
  accelerator.loadNetwork(role, model.getArchitecture(), parameters.getData());
}

RecordedRound::RecordedRound(Accelerator& accelerator, const Model& actor, int gameCount, int actionCount,
                             const RolloutSettings& settings)
    : runner_(accelerator, gameCount, actionCount) {
  Random random(1);
  std::vector<Position> positions(gameCount);
  for (Position& position : positions) position = generateStartPosition(random);
  runner_.setStartPositions(positions);
  loadModel(accelerator, kActorNetwork, actor);
  runner_.playRound(settings, random);
  rollout_ = runner_.getRollout();
  turns_ = downloadArray(accelerator, rollout_.turns, (kRolloutTurnCount + 1) * gameCount);
  actions_ = downloadArray(accelerator, rollout_.actions, rollout_.getSampleCount() * actionCount);
  samples_ = runner_.downloadSamples();
  rollout_.turns = turns_.data();
  rollout_.actions = actions_.data();
  rollout_.samples = samples_.data();
}

Observation RecordedRound::observeSample(int sample) const {
  return Observation(
      convertPosition(turns_[sample / kSeatCount].position).toPerspective(sample % kSeatCount));
}

Orders RecordedRound::getOrders(int sample, int actionIndex) const {
  Orders orders = observeSample(sample).planFillOrders();
  appendSubActions(listSubActions(rollout_.getActions(sample)[actionIndex]), orders);
  return orders;
}

TrainingSample RecordedRound::convertWithoutAdvantages(int sample) const {
  TrainingSample converted = {observeSample(sample)};
  for (const ActionRecord& action : std::span(rollout_.getActions(sample), rollout_.actionCount)) {
    SampledAction& convertedAction = converted.actions.emplace_back(SampledAction{Random(0)});
    for (const SubAction& subAction : listSubActions(action))
      convertedAction.decisions.push_back({0, 0, subAction.from, subAction.action != Action::kMove});
  }
  return converted;
}

std::optional<TrainingSample> RecordedRound::convertSample(int sample) const {
  const TurnRecord& turn = turns_[sample / kSeatCount];
  const auto sign = static_cast<float>(1 - 2 * (sample % kSeatCount));
  TrainingSample converted = {observeSample(sample)};
  converted.observation.planFillOrders();
  for (const ActionRecord& action : std::span(rollout_.getActions(sample), rollout_.actionCount)) {
    const std::optional<SampledAction> convertedAction = convertAction(converted.observation, action);
    if (!convertedAction) return std::nullopt;
    converted.actions.push_back(*convertedAction);
  }
  const ValueEstimate target = convertValue(turn.target);
  converted.outcomeTarget = sign * target.expectedOutcome;
  for (const Cell cell : converted.observation.cells)
    converted.ownershipTargets.push_back(sign * target.ownership[cell]);
  return converted;
}

}  // namespace turf::gpu
