// Logging to stderr. Any progress bar is erased first.
#pragma once

#include <string>

namespace turf {

void logInfo(const std::string& message);
void logWarning(const std::string& message);

}  // namespace turf
