// The input files of the bundler.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace turf {

// Maps a path relative to the repository root, such as "bot/main.cpp", to the file's contents.
using Sources = std::map<std::string, std::string>;

// Reads the source files in bot/ and engine/ of `checkout`.
Sources readSources(const std::string& checkout);
// Returns the copies of those files that were embedded at build time.
Sources getEmbeddedSources();

// Returns the checkout that contains the working directory, or else the one whose build directory contains
// this executable.
std::optional<std::string> findCheckout();

}  // namespace turf
