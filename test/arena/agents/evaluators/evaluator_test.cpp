#include "arena/agents/evaluators/linear_evaluator.hpp"
#include "arena/agents/evaluators/network_evaluator.hpp"
#include "arena/agents/planner/rollout_agent.hpp"
#include "maps/generator.hpp"
#include "test/arena/agents/planner/baseline_planning.hpp"
#include "test/support/positions.hpp"
#include "test/support/submitted_network.hpp"

namespace turf {
namespace {

State createTerminalState(const char* rows) {
  State state = parseBoard(rows);
  state.turn = kMaxTurns;
  return state;
}

TEST(Evaluators, AgreeOnTerminalStates) {
  const TerminalEvaluator terminal;
  const OpponentGroupEvaluator opponentGroups;
  const LinearEvaluator material(LinearEvaluator::Kind::kMaterial);
  const LinearEvaluator positional(LinearEvaluator::Kind::kPositional);
  const NetworkEvaluator network(getSubmittedNetwork());
  for (const Evaluator* evaluator :
       std::array<const Evaluator*, 5>{&terminal, &opponentGroups, &material, &positional, &network}) {
    EXPECT_EQ(evaluator->evaluate(createTerminalState("8a 8a 8b")), 1);
    EXPECT_EQ(evaluator->evaluate(createTerminalState("8a 8b 8b")), -1);
  }
  EXPECT_EQ(terminal.evaluate(createTerminalState("8a 8b")), 0.5);
  EXPECT_EQ(opponentGroups.evaluate(createTerminalState("8a 8b")), 0.5);
  EXPECT_EQ(terminal.evaluate(parseBoard("8a 8a 8b")), 0);
}

TEST(Evaluators, OpponentGroupEvaluatorCountsReachableGroups) {
  EXPECT_EQ(OpponentGroupEvaluator().evaluate(parseBoard("8a 8 8b1 8b1 8 8b1 . 8b1")), 0.5);
  EXPECT_EQ(OpponentGroupEvaluator().evaluate(parseBoard("8a . 8b1")), 1);
}

TEST(Evaluators, LinearValueIsRelativeToRootAndClamped) {
  for (const auto kind : {LinearEvaluator::Kind::kMaterial, LinearEvaluator::Kind::kPositional}) {
    LinearEvaluator evaluator(kind);
    const State root = parseBoard("8a3 8a 8 8 8b1");
    evaluator.setRoot(root);
    EXPECT_EQ(evaluator.evaluate(root), 0);
    EXPECT_GT(evaluator.evaluate(parseBoard("8a4 8a 8 8 8b1")), 0);
    EXPECT_LT(evaluator.evaluate(parseBoard("8a3 8a 8 8 8b1", 0)), 0);
    EXPECT_EQ(evaluator.evaluate(parseBoard("8a900 8a 8 8 8b1")), 0.5);
    EXPECT_EQ(evaluator.evaluate(parseBoard("8a3 8a 8 8 8b900")), -0.5);
  }
}

TEST(Evaluators, OnlyPositionalFeaturesIncludeTilesReachedFirst) {
  const State behind = parseBoard("8a1 8a 8 8 8 8 8b1");
  const State ahead = parseBoard("8a 8a1 8 8 8 8 8b1");
  const LinearEvaluator material(LinearEvaluator::Kind::kMaterial);
  const LinearEvaluator positional(LinearEvaluator::Kind::kPositional);
  EXPECT_EQ(material.evaluate(ahead), material.evaluate(behind));
  EXPECT_GT(positional.evaluate(ahead), positional.evaluate(behind));
}

TEST(Evaluators, FeaturesAreAntisymmetricInSeat) {
  const LinearEvaluator positional(LinearEvaluator::Kind::kPositional);
  forEachRandomTurn(1, [&](const State& state, const Orders& /*seat0*/, const Orders& /*seat1*/) {
    const FeatureVector ownFeatures = positional.extractFeatures(state);
    const FeatureVector opponentFeatures = positional.extractFeatures(state.toPerspective(kOpponent));
    // kPredictedTileMargin is excluded: the boundary size differs slightly between the two perspectives.
    for (size_t featureIndex = 0; featureIndex < ownFeatures.size(); ++featureIndex) {
      if (static_cast<Feature>(featureIndex) == Feature::kPredictedTileMargin) continue;
      EXPECT_NEAR(ownFeatures[featureIndex], -opponentFeatures[featureIndex], 1e-3) << featureIndex;
    }
  });
}

class RecyclerCountEvaluator : public Evaluator {
 public:
  explicit RecyclerCountEvaluator(float sign) : sign_(sign) {}
  float evaluate(const State& state) const override {
    return sign_ * static_cast<float>((state.recyclers & state.owned[kMe]).countCells());
  }

 private:
  float sign_;
};

TEST(RolloutAgent, MaximizesEvaluatorValue) {
  const auto countBuiltRecyclers = [](float sign) {
    int buildCount = 0;
    for (int seed = 1; seed <= 4; ++seed) {
      RolloutAgent agent(std::make_unique<RecyclerCountEvaluator>(sign), {8, 1, 1});
      for (State state = generateMap(seed); state.turn < 4;) {
        const Orders orders = selectAgentOrders(agent, state, 1000);
        buildCount += sumOrderAmounts(orders, Action::kBuild);
        resolveAndApplyOrders(state, orders, {});
      }
    }
    return buildCount;
  };
  EXPECT_GT(countBuiltRecyclers(1), countBuiltRecyclers(-1));
}

}  // namespace
}  // namespace turf
