// Files embedded in the executable, so that it works from any directory and without its source tree.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace turf {

// The bot's sources and the web assets, keyed by path relative to the repository root.
const std::map<std::string, std::string_view>& getEmbeddedFiles();

// The directories at build time. They may no longer exist.
std::string getSourceDirectory();
std::string getBuildDirectory();

}  // namespace turf
