#include "arena/cli/commands/commands.hpp"

namespace turf {

CommandRegistry createCommandRegistry() {
  return {TURF_VERSION,
          {
              {"add", createAddCommand},
              {"apply", createApplyCommand},
              {"bench", createBenchCommand},
              {"bots", createBotsCommand},
              {"bundle", createBundleCommand},
              {"compare", createCompareCommand},
              {"completion", createCompletionCommand},
              {"explain", createExplainCommand},
              {"export", createExportCommand},
              {"habits", createHabitsCommand},
              {"league", createLeagueCommand},
              {"maps", createMapsCommand},
              {"match", createMatchCommand},
              {"merge", createMergeCommand},
              {"rate", createRateCommand},
              {"rectangles", createRectanglesCommand},
              {"referee", createRefereeCommand},
              {"replay", createReplayCommand},
              {"report", createReportCommand},
              {"results", createResultsCommand},
              {"retire", createRetireCommand},
              {"train", createTrainCommand},
              {"tune", createTuneCommand},
          }};
}

}  // namespace turf
