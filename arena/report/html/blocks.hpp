// Data model of a report: sections of text, table and chart blocks. web/blocks.js renders them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "arena/util/json.hpp"

namespace turf {

struct TextBlock {
  std::string text;
};

struct TableCell {
  std::string text;
  std::optional<double> score = std::nullopt;  // in [0, 1]; sets the cell's background color
  // If the report embeds this game, a link to it replaces `text`.
  std::string gameKey = {};
};

struct TableBlock {
  std::vector<std::string> header;
  std::vector<std::vector<TableCell>> rows = {};
};

struct Interval {
  std::string label;
  double value;
  double lowerBound;
  double upperBound;
  std::string note = {};  // shown beside the interval
};

struct IntervalChartBlock {
  std::string unit;
  std::vector<Interval> intervals = {};
};

struct ChartLine {
  std::string name;
  std::vector<std::array<double, 2>> points = {};
  bool isReferenceLine = false;  // a bound or limit, not a data series
};

struct LineChartBlock {
  std::string xLabel;
  std::string yLabel;
  std::vector<ChartLine> lines = {};
  bool isXLogarithmic = false;
};

struct Block {
  std::string title;
  std::variant<TextBlock, TableBlock, IntervalChartBlock, LineChartBlock> content;
};

struct Section {
  std::string title;
  std::vector<Block> blocks = {};
  bool isExpanded = true;
};

// Downsampling target per line. More points are not distinguishable at screen resolution.
constexpr size_t kMaxChartPoints = 400;

// Serializes to the Section type of web/types.d.ts. A line with more than kMaxChartPoints points is
// downsampled with a uniform stride, and keeps its last point.
Json toJson(const Section& section);

}  // namespace turf
