// Aggregate statistics of a set of maps, formatted as a text table.
#pragma once

#include <map>
#include <string>

#include "maps/map_properties.hpp"

namespace turf {

class MapSummary {
 public:
  void addMap(const MapProperties& properties);
  // One row per map size, followed by a total row.
  std::string formatTable() const;

 private:
  struct Totals {
    void addMap(const MapProperties& properties);
    std::string formatRow(const std::string& label) const;

    int mapCount = 0;
    int rotatedCount = 0;
    int disconnectedCount = 0;
    double grassFractionSum = 0;
    double scrapSum = 0;
    double startDistanceSum = 0;
  };

  std::map<std::pair<int, int>, Totals> totalsBySize_;
  Totals overallTotals_;
};

}  // namespace turf
