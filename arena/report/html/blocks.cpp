#include "arena/report/html/blocks.hpp"

#include <nlohmann/json.hpp>

namespace turf {
namespace {

Json toJson(const TextBlock& block) { return {{"kind", "text"}, {"text", block.text}}; }

Json toJson(const TableBlock& block) {
  Json rows = Json::array();
  for (const std::vector<TableCell>& cells : block.rows) {
    Json& row = rows.emplace_back(Json::array());
    for (const TableCell& cell : cells) {
      Json& value = row.emplace_back(Json{{"text", cell.text}});
      if (cell.score) value["score"] = *cell.score;
      if (!cell.gameKey.empty()) value["gameKey"] = cell.gameKey;
    }
  }
  return {{"kind", "table"}, {"header", block.header}, {"rows", rows}};
}

Json toJson(const IntervalChartBlock& block) {
  Json intervals = Json::array();
  for (const auto& [label, value, lowerBound, upperBound, note] : block.intervals) {
    intervals.push_back({{"label", label},
                         {"value", value},
                         {"lowerBound", lowerBound},
                         {"upperBound", upperBound},
                         {"note", note}});
  }
  return {{"kind", "intervals"}, {"unit", block.unit}, {"intervals", intervals}};
}

Json toJson(const LineChartBlock& block) {
  Json lines = Json::array();
  for (const ChartLine& line : block.lines) {
    Json points = Json::array();
    const size_t stride = 1 + line.points.size() / (kMaxChartPoints + 1);
    for (size_t index = 0; index < line.points.size(); ++index) {
      if (index % stride == 0 || index + 1 == line.points.size()) points.push_back(line.points[index]);
    }
    lines.push_back({{"name", line.name}, {"points", points}, {"isReferenceLine", line.isReferenceLine}});
  }
  return {{"kind", "lines"},
          {"xLabel", block.xLabel},
          {"yLabel", block.yLabel},
          {"lines", lines},
          {"isXLogarithmic", block.isXLogarithmic}};
}

}  // namespace

Json toJson(const Section& section) {
  Json blocks = Json::array();
  for (const Block& block : section.blocks) {
    blocks.push_back(std::visit([](const auto& content) { return toJson(content); }, block.content));
    blocks.back()["title"] = block.title;
  }
  return {{"title", section.title}, {"isExpanded", section.isExpanded}, {"blocks", blocks}};
}

}  // namespace turf
