#include "arena/agents/presets.hpp"

namespace turf {
namespace {

void applyPreset(const std::string& key, const std::vector<Preset>& presets, const std::string& bot,
                 Settings& settings) {
  std::vector<std::string> names;
  names.reserve(presets.size());
  for (const Preset& preset : presets) names.push_back(preset.name);
  const std::string name = settings.getChoice(key, names, bot);
  for (const Preset& preset : presets) {
    if (preset.name == name) settings.numbers.insert(preset.numbers.begin(), preset.numbers.end());
  }
}

}  // namespace

const std::vector<Preset>& getDifficultyPresets() {
  static const std::vector<Preset> kDifficultyPresets = {
      {"easy",
       "the planner with a large matter reserve and a low spending rate",
       {{"reserve", 30}, {"incomePerPurchase", 30}, {"savingsPerPurchase", 100}}},
      {"normal",
       "the planner with a medium matter reserve",
       {{"reserve", 20}, {"incomePerPurchase", 25}, {"savingsPerPurchase", 70}}},
      {"hard",
       "the planner with a small matter reserve",
       {{"reserve", 10}, {"incomePerPurchase", 20}, {"savingsPerPurchase", 40}}},
      {"expert", "the planner with no spending limit", {}}};
  return kDifficultyPresets;
}

const std::vector<Preset>& getStylePresets() {
  static const std::vector<Preset> kStylePresets = {
      {"spender", "accumulates matter, then spends it in a burst", {{"burst", 60}}},
      {"rusher",
       "advances directly to opponent tiles and builds no income recyclers",
       {{"income", 0},
        {"blockEager", -4},
        {"crowding", 2},
        {"demandFloor", 0},
        {"targetNeutral", 8},
        {"targetFoe", 4},
        {"targetStack", 10},
        {"targetLater", -1},
        {"pushEmpty", 0.8},
        {"pushStack", 1},
        {"pushRace", 0},
        {"pushContested", 0.4},
        {"pathForward", 0.8},
        {"pathWiden", 0}}},
      {"turtle",
       "builds recycler walls, retreats to choke points and attacks late",
       {{"noRush", 15},
        {"retreat", 1},
        {"attack", 0},
        {"blockBias", 6},
        {"blockEager", 4},
        {"incomeFloor", 2}}},
      {"economist",
       "builds a recycler at every profitable site",
       {{"bidding", 1}, {"bidIncome", 4}, {"incomeFloor", -4}, {"incomeCrowding", 0}, {"matterFloor", 1.5}}}};
  return kStylePresets;
}

void expandPresets(const std::string& bot, Settings& settings) {
  applyPreset("persona", getStylePresets(), bot, settings);
  applyPreset("level", getDifficultyPresets(), bot, settings);
}

}  // namespace turf
