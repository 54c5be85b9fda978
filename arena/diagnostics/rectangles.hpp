// The rectangle experiment: measures tile margin as a function of matter lead, and fits MaterialModel.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "arena/agents/registry.hpp"
#include "bot/analysis/economy.hpp"

namespace turf {

constexpr int kMaxTrialMatter = 200;
// Both players maximize tile count instead of win probability, and only the initial matter lead funds extra
// robots.
constexpr const char* kRectangleBotSpec = "@planner:seal=0,exactSites=0,narrowing=0,income=0,work=1";
// Indexed by width - 1. Read from the chart that the contest winner published.
constexpr std::array<double, kMaxHeight> kPublishedPlateaus = {2.5,  6,  11.5, 14, 21.5, 33.5,
                                                               41.5, 52, 62,   72, 82,   94};

struct RectangleResult {
  int width;
  int length;
  int matter;
  int margin;  // in tiles, for the player that starts with `matter`
};
using RectangleResults = std::vector<RectangleResult>;

RectangleResult playRectangle(const BuiltinBot& bot, int width, int length, int matter);

// Averages over all lengths, and over initial matter in [minMatter, maxMatter].
double computeMeanMargin(const RectangleResults& results, int width, int minMatter, int maxMatter);
// Returns the mean margin at the largest matter leads, where the margin saturates.
double computePlateau(const RectangleResults& results, int width);

// Returns the root mean square error of model on results, in tiles.
double computeRmse(const MaterialModel& model, const RectangleResults& results);
// Least-squares fit with non-negative parameters.
MaterialModel fitMaterialModel(const RectangleResults& results);

// Returns an SVG chart with one curve per width and the published plateaus at its right edge.
std::string formatRectangleChart(const RectangleResults& results);

}  // namespace turf
