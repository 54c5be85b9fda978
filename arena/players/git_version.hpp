// A bot at one git version: exported, built once and cached, without modifying the repository.
#pragma once

#include <stdexcept>
#include <string>

#include "arena/players/bot.hpp"

namespace turf {

// The version that denotes the working tree, including untracked files that are not ignored.
constexpr const char* kWorkingTree = ".";

struct GitBuildConfig {
  std::string repository = ".";
  // Both run in the root of the export: `buildCommand` in a shell, `runCommand` as a bot's command line.
  // Release 0.1.0 omits an #include <algorithm> that GCC 16 needs, and is no unity build by default.
  std::string buildCommand =
      "cmake -S . -B build -DTURF_TESTS=OFF -DCMAKE_UNITY_BUILD=ON "
      "-DCMAKE_CXX_FLAGS=\"$CXXFLAGS -include algorithm\" && "
      "cmake --build build --target turf-bot --parallel \"$(nproc)\"";
  std::string runCommand = "build/turf-bot";
};

// The base predates the bot, while the same commands build and start the candidate.
struct BaseLacksBotError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct GitVersionPair {
  Bot base;
  Bot candidate;
};

Bot buildGitVersion(const GitBuildConfig& config, const std::string& version);
// Throws BaseLacksBotError, or another std::exception for any other failure.
GitVersionPair buildGitVersionPair(const GitBuildConfig& config, const std::string& baseVersion,
                                   const std::string& candidateVersion);

}  // namespace turf
