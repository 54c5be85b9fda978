// The global functions that the contest server gives JavaScript bots: readline, print and printErr.
#pragma once

#include <string>

namespace turf {

// Returns a value of NODE_OPTIONS that keeps the user's options and defines the globals. As an environment
// variable it reaches node through any wrapper, and other programs ignore it.
std::string buildNodeOptions();

}  // namespace turf
