// turf.toml: a project's defaults for options, and its named bots. See docs/configuration.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/cli/subcommand.hpp"
#include "arena/util/named_bots.hpp"

namespace turf {

struct ProjectSettings {
  std::vector<OptionDefault> defaults;
  std::vector<NamedBot> bots;
};

// Returns the path of the nearest turf.toml in the working directory or above, relative to the former.
std::optional<std::string> findProjectFile();
// Validates the entire file against the options that the commands declare, and returns what applies to
// `commandName`. Throws std::runtime_error with the path and the line number.
ProjectSettings loadProjectSettings(const std::string& path, const CommandRegistry& registry,
                                    const std::string& commandName);

}  // namespace turf
