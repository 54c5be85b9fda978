#include "arena/train/feature_mask.hpp"

#include <algorithm>
#include <array>

#include "bot/network/features.hpp"

namespace turf {

std::vector<std::pair<size_t, size_t>> listMaskedWeights(const TrainingConfig& config) {
  constexpr std::array kGroupOffsets = {kTargetingFeatureOffset, kDefenseFeatureOffset, kEconomyFeatureOffset,
                                        kSiegeFeatureOffset, kFeatureCount};
  std::vector<std::pair<size_t, size_t>> ranges;
  for (size_t group = 0; group + 1 < kGroupOffsets.size(); ++group) {
    if ((config.featureMask >> group & 1) != 0)
      ranges.emplace_back(kGroupOffsets[group] * config.trunkChannels,
                          kGroupOffsets[group + 1] * config.trunkChannels);
  }
  return ranges;
}

void maskInputFeatures(Model& model, const TrainingConfig& config) {
  for (const auto& [begin, end] : listMaskedWeights(config))
    std::fill(model.getWeights(0) + begin, model.getWeights(0) + end, 0.F);
}

}  // namespace turf
