// The factory of each subcommand.
#pragma once

#include "arena/cli/subcommand.hpp"

namespace turf {

std::unique_ptr<Subcommand> createAddCommand();
std::unique_ptr<Subcommand> createApplyCommand();
std::unique_ptr<Subcommand> createBenchCommand();
std::unique_ptr<Subcommand> createBotsCommand();
std::unique_ptr<Subcommand> createBundleCommand();
std::unique_ptr<Subcommand> createCompareCommand();
std::unique_ptr<Subcommand> createCompletionCommand();
std::unique_ptr<Subcommand> createExplainCommand();
std::unique_ptr<Subcommand> createExportCommand();
std::unique_ptr<Subcommand> createHabitsCommand();
std::unique_ptr<Subcommand> createLeagueCommand();
std::unique_ptr<Subcommand> createMapsCommand();
std::unique_ptr<Subcommand> createMatchCommand();
std::unique_ptr<Subcommand> createMergeCommand();
std::unique_ptr<Subcommand> createRateCommand();
std::unique_ptr<Subcommand> createRectanglesCommand();
std::unique_ptr<Subcommand> createRefereeCommand();
std::unique_ptr<Subcommand> createReplayCommand();
std::unique_ptr<Subcommand> createReportCommand();
std::unique_ptr<Subcommand> createResultsCommand();
std::unique_ptr<Subcommand> createRetireCommand();
std::unique_ptr<Subcommand> createTrainCommand();
std::unique_ptr<Subcommand> createTuneCommand();

CommandRegistry createCommandRegistry();

}  // namespace turf
