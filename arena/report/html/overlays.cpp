#include "arena/report/html/overlays.hpp"

#include "arena/agents/planner/explanation.hpp"

namespace turf {

std::array<Overlay, kOverlayKinds.size()> computeOverlays(const State& state) {
  const PlannerAnalysis analysis(state);
  const Territory& territory = analysis.territory;
  std::array<Overlay, kOverlayKinds.size()> overlays;
  auto& [boundary, arrivalTimes, targets, coverageRequests, siteValues, turnsUntilGrass] = overlays;

  boundary.mask = analysis.frontLine.boundary & state.land;
  for (Cell cell : territory.reachable[kMe]) arrivalTimes.setValue(cell, territory.arrivalTurns[kMe][cell]);
  for (Cell cell : state.land - territory.permanentTiles)
    turnsUntilGrass.setValue(cell, territory.turnsUntilGrass[cell]);
  for (const Target& target : analysis.targets) targets.setValue(target.cell, target.cost);
  for (const CoverageRequest& request : analysis.requests)
    coverageRequests.setValue(request.cell, static_cast<float>(request.robotCount));
  for (const SiteValue& site : analysis.siteValues) siteValues.setValue(site.cell, site.value);
  return overlays;
}

}  // namespace turf
