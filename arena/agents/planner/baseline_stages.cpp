#include "arena/agents/planner/baseline_stages.hpp"

#include <ranges>

#include "arena/agents/planner/endgame.hpp"
#include "arena/agents/planner/matter_budget.hpp"
#include "arena/agents/planner/retreat.hpp"
#include "bot/planner/defense.hpp"
#include "bot/planner/planner.hpp"
#include "bot/planner/recyclers.hpp"
#include "bot/planner/seal.hpp"

namespace turf {
namespace {

// In the order of getPlannerStages. The submitted file has no use for them.
constexpr std::array kSubmittedStageNames = {"seal",        "defence",  "income",       "fill",
                                             "empty sites", "movement", "freed robots", "escape"};
static_assert(kSubmittedStageNames.size() == kPlannerStageCount);

struct StageInsertion {
  PlannerStage predecessor;  // the submitted stage that `stage` follows, or null to run first
  BaselineStage stage;
};

std::vector<BaselineStage> createBaselineStages() {
  const std::vector<StageInsertion> insertions = {
      {nullptr, {"savings", applySpendingLimit}},
      {sealWonGame, {"small ending", solveWallEndgame}},
      {sealWonGame, {"retreat", updateRetreatState}},
      {sealWonGame, {"bidding", allocateMatterBudget}},
      {planDefense, {"income purse", releaseIncomeBudget}},
      {buildIncomeRecyclers, {"expansion purse", releaseExpansionBudget}}};
  std::vector<BaselineStage> stages;
  const auto appendSuccessors = [&](PlannerStage predecessor) {
    for (const StageInsertion& insertion : insertions) {
      if (insertion.predecessor == predecessor) stages.push_back(insertion.stage);
    }
  };
  appendSuccessors(nullptr);
  for (const auto& [name, runStage] : std::views::zip(kSubmittedStageNames, getPlannerStages())) {
    stages.push_back({name, runStage});
    appendSuccessors(runStage);
  }
  return stages;
}

}  // namespace

const std::vector<BaselineStage>& getBaselineStages() {
  static const std::vector<BaselineStage> kStages = createBaselineStages();
  return kStages;
}

Orders runBaselineStages(BaselineContext& context) {
  for (const BaselineStage& stage : getBaselineStages()) stage.runStage(context);
  context.orderBuilder.appendOrders(context.state, context.orders);
  return context.orders;
}

Orders planBaselineTurn(const State& state, const BaselineParameters& parameters, Random& random) {
  BaselineContext context(state, parameters, random);
  return runBaselineStages(context);
}

}  // namespace turf
