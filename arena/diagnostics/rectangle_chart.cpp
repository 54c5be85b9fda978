#include <fmt/core.h>

#include <algorithm>

#include "arena/diagnostics/rectangles.hpp"

namespace turf {
namespace {

// In pixels.
constexpr int kChartWidth = 760;
constexpr int kChartHeight = 460;
constexpr double kPlotLeft = 60;
constexpr double kPlotRight = 600;
constexpr double kPlotTop = 40;
constexpr double kPlotBottom = 410;
constexpr double kLabelGap = 16;
constexpr double kPublishedColumn = 640;
constexpr double kLegendColumn = 715;

constexpr int kTilesPerGridLine = 20;

std::string formatSvgLabel(double x, double y, const std::string& text, const std::string& color = "#333") {
  return fmt::format("<text x='{:.0f}' y='{:.0f}' dy='4' fill='{}'>{}</text>\n", x, y, color, text);
}

}  // namespace

std::string formatRectangleChart(const RectangleResults& results) {
  double maxMargin = kPublishedPlateaus.back();
  for (int width = 1; width <= kMaxHeight; ++width) {
    for (int matter = kStartMatter; matter <= kMaxTrialMatter; matter += kPurchaseCost)
      maxMargin = std::max(maxMargin, computeMeanMargin(results, width, matter, matter));
  }
  const auto toPixelX = [](int matter) {
    return kPlotLeft + (kPlotRight - kPlotLeft) * (matter - kStartMatter) / (kMaxTrialMatter - kStartMatter);
  };
  const auto toPixelY = [maxMargin](double tiles) {
    return kPlotBottom - (kPlotBottom - kPlotTop) * tiles / maxMargin;
  };

  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {} {}' font-family='sans-serif' font-size='12' "
      "text-anchor='middle'>\n<rect width='100%' height='100%' fill='white'/>\n",
      kChartWidth, kChartHeight);
  svg += formatSvgLabel((kPlotLeft + kPlotRight) / 2, kLabelGap,
                        "Final margin in tiles, by the rectangle's width") +
         formatSvgLabel((kPlotLeft + kPlotRight) / 2, kPlotBottom + 2 * kLabelGap,
                        "Matter at the start, against 10") +
         formatSvgLabel(kPublishedColumn, kLabelGap, "published");
  for (int tiles = 0; tiles <= maxMargin; tiles += kTilesPerGridLine) {
    svg += fmt::format("<path d='M{} {:.0f}H{}' stroke='#ddd'/>\n", kPlotLeft, toPixelY(tiles),
                       kPublishedColumn) +
           formatSvgLabel(kPlotLeft - kLabelGap, toPixelY(tiles), std::to_string(tiles));
  }
  for (int matter = 2 * kPurchaseCost; matter <= kMaxTrialMatter; matter += 2 * kPurchaseCost) {
    svg += formatSvgLabel(toPixelX(matter), kPlotBottom + kLabelGap, std::to_string(matter));
  }
  for (int width = 1; width <= kMaxHeight; ++width) {
    constexpr int kHueStep = 27;
    const std::string color = fmt::format("hsl({},75%,38%)", kHueStep * (width - 1));
    std::string points;
    for (int matter = kStartMatter; matter <= kMaxTrialMatter; matter += kPurchaseCost) {
      points += fmt::format("{:.0f},{:.0f} ", toPixelX(matter),
                            toPixelY(computeMeanMargin(results, width, matter, matter)));
    }
    svg += fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='2'/>\n", points, color) +
           fmt::format("<circle cx='{}' cy='{:.0f}' r='4' fill='{}'/>\n", kPublishedColumn,
                       toPixelY(kPublishedPlateaus[width - 1]), color) +
           formatSvgLabel(kLegendColumn, kPlotBottom - 2 * kLabelGap * (width - 1),
                          fmt::format("width {}", width), color);
  }
  return svg + "</svg>\n";
}

}  // namespace turf
