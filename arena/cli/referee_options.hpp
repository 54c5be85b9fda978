// --referee and its settings.
#pragma once

#include "arena/cli/options.hpp"
#include "arena/game/external/external_referee.hpp"
#include "arena/match/match.hpp"

namespace turf {

struct RefereeOptions {
  // Requires the GameOptions to be declared too.
  void declareOptions(Options& options);
  // Sets the referee and the runner of `config`, if --referee is given. resultsFile may be empty.
  void configureMatch(MatchConfig& config, const std::string& resultsFile) const;

  std::optional<std::string> commandLine;
  std::string protocolName = "auto";
  ExternalRefereeConfig settings;
};

}  // namespace turf
