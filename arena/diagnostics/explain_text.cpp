#include "arena/diagnostics/explain_text.hpp"

#include <fmt/core.h>

#include <functional>

#include "arena/agents/planner/explanation.hpp"
#include "arena/agents/planner/retreat.hpp"
#include "arena/text/text_table.hpp"
#include "engine/protocol.hpp"
#include "maps/map_file.hpp"

namespace turf {
namespace {

std::string formatGrid(const State& state, const std::function<std::string(Cell)>& formatCell) {
  std::vector<std::string> header = {""};
  for (int x = 0; x < state.width; ++x) header.push_back(std::to_string(x));
  TextTable table(header, "r" + std::string(state.width, 'l'));
  for (int y = 0; y < state.height; ++y) {
    std::vector<std::string> row = {std::to_string(y)};
    for (int x = 0; x < state.width; ++x) row.push_back(formatCell(toCell(x, y)));
    table.addRow(row);
  }
  return table.toPlainText();
}

std::string formatBoundary(const State& view, const PlannerAnalysis& analysis) {
  const Territory& territory = analysis.territory;
  const auto formatCell = [&](Cell cell) -> std::string {
    const int arrivalTurn =
        std::min(territory.arrivalTurns[kMe][cell], territory.arrivalTurns[kOpponent][cell]);
    if (arrivalTurn == kInfiniteTurns) return view.getPassableTiles().contains(cell) ? "x" : ".";
    const char side = territory.reachedFirst[kMe].contains(cell)         ? '+'
                      : territory.reachedFirst[kOpponent].contains(cell) ? '-'
                                                                         : '=';
    return fmt::format("{}{}{}", side, arrivalTurn, analysis.frontLine.boundary.contains(cell) ? "*" : "");
  };
  const std::string summary = analysis.regions.empty()
                                  ? "the players are disconnected"
                                  : fmt::format("size {:.1f}, {} turns until contact, lead of {:+.1f} robots",
                                                analysis.frontLine.boundarySize,
                                                analysis.frontLine.turnsUntilContact, analysis.materialLead);
  return "\nBoundary: " + summary +
         "\nTurns to arrive: + this seat first, - the opponent first, = tied, x unreachable; * on the "
         "boundary\n" +
         formatGrid(view, formatCell);
}

std::string formatRegionsAndStacks(const State& view, const PlannerAnalysis& analysis,
                                   PlannerVariant variant) {
  TextTable regions({"region at", "tiles", "boundary", "own robots", "opponent robots"}, "l");
  for (const Region& region : analysis.regions) {
    regions.addRow({formatCellCoordinates(region.tiles.getFirstCell()),
                    std::to_string(region.tiles.countCells()), std::to_string(region.boundary.countCells()),
                    std::to_string(region.robotCounts[kMe]), std::to_string(region.robotCounts[kOpponent])});
  }
  const BaselineContext context = variant.createContext(view);
  TextTable stacks({"stack", "robots", "threat", "class"}, "lrrl");
  for (Cell cell : view.getStackTiles(kOpponent)) {
    const bool isIncoming = analysis.opponentStacks.incoming.contains(cell);
    const bool isTarget = analysis.opponentStacks.targets.contains(cell);
    const char* kind =
        isIncoming ? (isTarget ? "incoming, target" : "incoming") : (isTarget ? "target" : "disconnected");
    stacks.addRow({formatCellCoordinates(cell), std::to_string(view.robots[cell]),
                   std::to_string(computeThreatLevel(context, cell)), kind});
  }
  return "\nRegions\n" + regions.toPlainText() + "\nOpponent stacks\n" + stacks.toPlainText();
}

std::string formatRequestsAndTargets(const State& view, const PlannerAnalysis& analysis) {
  TextTable requestTable({"tile", "kind", "robots", "value"}, "ll");
  for (const CoverageRequest& request : analysis.requests) {
    const int owner = view.getOwner(request.cell);
    const char* kind = owner == kMe ? "defend" : owner == kOpponent ? "attack" : "race";
    requestTable.addRow({formatCellCoordinates(request.cell), kind, std::to_string(request.robotCount),
                         fmt::format("{:.1f}", request.value)});
  }
  TextTable targets({"tile", "cost", "congestion cost per robot"}, "l");
  for (const Target& target : analysis.targets) {
    targets.addRow({formatCellCoordinates(target.cell), fmt::format("{:.1f}", target.cost),
                    fmt::format("{:.1f}", target.congestionCost)});
  }
  CellArray<std::string> siteValues;
  siteValues.fill(".");
  for (const auto& [cell, siteValue] : analysis.siteValues)
    siteValues[cell] = fmt::format("{:+.1f}", siteValue);
  return "\nDemands\n" + requestTable.toPlainText() + "\nTargets, with costs in steps\n" +
         targets.toPlainText() + "\nRecycler prices, in tiles at the end\n" +
         formatGrid(view, [&](Cell cell) { return siteValues[cell]; });
}

std::string formatDecision(Order order) {
  const std::string prefix = order.amount < 0 ? "cancel " : "";
  order.amount = static_cast<int16_t>(std::abs(order.amount));
  if (order.action == Action::kMove && order.from == order.to) {
    return prefix + fmt::format("hold {} {} {}", order.amount, getColumn(order.to), getRow(order.to));
  }
  Orders singleOrder;
  singleOrder.push(order);
  return prefix + formatOrders(singleOrder);
}

std::string formatStageReports(const State& view, const PlannerVariant& variant) {
  TextTable table({"plan", "order", "reason"}, "lll");
  for (const StageReport& report : explainOrders(view, variant)) {
    if (report.decisions.empty())
      table.addRow({report.stageName, "", report.note.empty() ? "passes" : report.note});
    for (const ExplainedOrder& decision : report.decisions)
      table.addRow({report.stageName, formatDecision(decision.order), decision.reason});
  }
  return "\nOrders\n" + table.toPlainText();
}

}  // namespace

std::string formatExplanation(const State& state, int seat, const PlannerVariant& variant) {
  const State view = state.toPerspective(seat);
  const PlannerAnalysis analysis(view, variant.parameters);
  return fmt::format("Turn {}, seat {} ({} on the board), with {} matter against {}\n", state.turn + 1, seat,
                     seat == 0 ? 'a' : 'b', view.matter[kMe], view.matter[kOpponent]) +
         formatGrid(state, [&](Cell cell) { return formatTile(state, cell); }) +
         formatBoundary(view, analysis) + formatRegionsAndStacks(view, analysis, variant) +
         (analysis.regions.empty() ? "" : formatRequestsAndTargets(view, analysis)) +
         formatStageReports(view, variant);
}

}  // namespace turf
