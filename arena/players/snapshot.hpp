// A copy of a bot and its files, which later edits and builds do not change.
#pragma once

#include "arena/players/bot.hpp"

namespace turf {

struct Snapshot {
  // Holds each file under its original absolute path, so that relative paths between files stay valid.
  std::string rootDirectory;
  // In these two, "{snapshot}" stands for rootDirectory, so that the project can be moved.
  std::string workingDirectory;
  std::string command;
  std::string digest;  // covers the name, the command and every copied file
  // For a built-in bot, the digest of its sources. It runs in process while turf has the same sources.
  std::string builtinDigest;
};

// Copies `bot` into the existing directory `rootDirectory`, which is absolute, and verifies that the copy
// starts and is independent of the original. Throws std::runtime_error.
Snapshot createSnapshot(const std::string& name, const Bot& bot, const std::string& rootDirectory,
                        const std::vector<std::string>& includedPaths);
// Throws std::runtime_error if the snapshot's directory is missing.
Bot createSnapshotBot(const std::string& name, const Snapshot& snapshot);

}  // namespace turf
