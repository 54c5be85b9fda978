#include "arena/diagnostics/rectangles.hpp"

#include <cmath>

#include "engine/resolver.hpp"
#include "maps/rectangle.hpp"

namespace turf {

RectangleResult playRectangle(const BuiltinBot& bot, int width, int length, int matter) {
  const std::array<std::unique_ptr<Agent>, kSeatCount> agents = {bot.makeAgent(), bot.makeAgent()};
  State state = createRectangleMap(width, length, matter);
  const auto selectSeatOrders = [&](int seat) {
    SearchBudget budget(bot.limits, state.turn);
    return agents[seat]->selectOrders(state.toPerspective(seat), budget);
  };
  while (!state.isTerminal()) resolveAndApplyOrders(state, selectSeatOrders(0), selectSeatOrders(1));
  return {width, length, matter, state.countTiles(0) - state.countTiles(1)};
}

double computeMeanMargin(const RectangleResults& results, int width, int minMatter, int maxMatter) {
  double sum = 0;
  int gameCount = 0;
  for (const RectangleResult& result : results) {
    if (result.width != width || result.matter < minMatter || result.matter > maxMatter) continue;
    sum += result.margin;
    ++gameCount;
  }
  return gameCount > 0 ? sum / gameCount : 0;
}

double computePlateau(const RectangleResults& results, int width) {
  constexpr int kMinPlateauMatter = 160;
  return computeMeanMargin(results, width, kMinPlateauMatter, kMaxTrialMatter);
}

double computeRmse(const MaterialModel& model, const RectangleResults& results) {
  double squaredErrorSum = 0;
  for (const auto& [width, length, matter, margin] : results) {
    const float lead = static_cast<float>(matter - kStartMatter) / kPurchaseCost;
    const double error =
        model.predictTileMargin(lead, static_cast<float>(width), length / 2) - static_cast<float>(margin);
    squaredErrorSum += error * error;
  }
  return std::sqrt(squaredErrorSum / static_cast<double>(results.size()));
}

// Pattern search (compass search): fast enough for five parameters, and it enforces the lower bound of 0.
MaterialModel fitMaterialModel(const RectangleResults& results) {
  constexpr int kMaxHalvingCount = 12;
  MaterialModel model = kPublishedMaterialModel;
  double error = computeRmse(model, results);
  float stepSize = 1;
  for (int halvingCount = 0; halvingCount < kMaxHalvingCount;) {
    const double previousError = error;
    for (float MaterialModel::* member :
         {&MaterialModel::plateauPerTile, &MaterialModel::plateauPerSquare, &MaterialModel::leadBase,
          &MaterialModel::leadPerTile, &MaterialModel::leadPerTurn}) {
      for (const float delta : {stepSize, -stepSize}) {
        MaterialModel trial = model;
        trial.*member = std::max(0.F, trial.*member + delta);
        if (const double trialError = computeRmse(trial, results); trialError < error) {
          model = trial;
          error = trialError;
        }
      }
    }
    if (error < previousError) continue;
    stepSize /= 2;
    ++halvingCount;
  }
  return model;
}

}  // namespace turf
