// The environment variables that can affect a build or a bot.
#pragma once

#include <map>
#include <string>

namespace turf {

// Returns the environment without the variables that only describe the login session, the terminal or the
// batch job, which differ between two runs of the same command.
std::map<std::string, std::string> getSignificantEnvironment();

}  // namespace turf
