// Parses the program's arguments, runs the subcommand and returns its exit status.
#pragma once

#include <string>
#include <vector>

#include "arena/cli/subcommand.hpp"

namespace turf {

int dispatchCommand(const CommandRegistry& registry, std::vector<std::string> arguments);

}  // namespace turf
