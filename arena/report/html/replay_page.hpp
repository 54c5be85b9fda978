// Renders one game as an HTML page.
#pragma once

#include <string>
#include <vector>

#include "arena/game/game_record.hpp"
#include "arena/report/html/game_analysis.hpp"
#include "arena/util/json.hpp"

namespace turf {

// Builds the viewer's input: the Replay type of web/types.d.ts.
Json buildReplayData(const GameRecord& record, const AnalysisLimits& limits = {});
// Names of the files in web/ that the viewer needs.
std::vector<std::string> listViewerAssets();

// `firstTurn` is the 1-based turn that the page shows initially.
std::string formatReplayPage(const GameRecord& record, int firstTurn = 1);

}  // namespace turf
