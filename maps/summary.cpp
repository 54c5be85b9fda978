#include "maps/summary.hpp"

#include <fmt/core.h>

namespace turf {

void MapSummary::Totals::addMap(const MapProperties& properties) {
  ++mapCount;
  rotatedCount += properties.symmetry == Symmetry::kRotated ? 1 : 0;
  grassFractionSum += properties.grassFraction;
  scrapSum += properties.scrap;
  if (properties.startDistance == kUnreachableDistance) {
    ++disconnectedCount;
  } else {
    startDistanceSum += properties.startDistance;
  }
}

std::string MapSummary::Totals::formatRow(const std::string& label) const {
  constexpr double kPercent = 100;
  const std::string distance = mapCount == disconnectedCount
                                   ? "-"
                                   : fmt::format("{:.1f}", startDistanceSum / (mapCount - disconnectedCount));
  return fmt::format("{:<7} {:>8} {:>7.1f}% {:>6.1f}% {:>6.0f} {:>9} {:>6}\n", label, mapCount,
                     kPercent * rotatedCount / mapCount, kPercent * grassFractionSum / mapCount,
                     scrapSum / mapCount, distance, disconnectedCount);
}

void MapSummary::addMap(const MapProperties& properties) {
  totalsBySize_[{properties.width, properties.height}].addMap(properties);
  overallTotals_.addMap(properties);
}

std::string MapSummary::formatTable() const {
  std::string table = "size        maps  rotated   grass  scrap  distance  apart\n";
  for (const auto& [size, totals] : totalsBySize_)
    table += totals.formatRow(fmt::format("{} x {}", size.first, size.second));
  return table + overallTotals_.formatRow("all");
}

}  // namespace turf
