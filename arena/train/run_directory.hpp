// A run's output directory: checkpoint.cbor (for resuming), network.net (weights) and curve.jsonl (metrics).
#pragma once

#include <optional>
#include <string>

#include "arena/train/checkpoint.hpp"
#include "arena/util/file_descriptor.hpp"

namespace turf {

class RunDirectory {
 public:
  // Creates and locks the directory. Throws std::runtime_error if another run holds the lock.
  explicit RunDirectory(std::string path);

  std::optional<Checkpoint> loadCheckpoint() const;
  // Replaces each file atomically. The other files can be regenerated from the checkpoint.
  void saveCheckpoint(const Checkpoint& checkpoint) const;
  std::string getNetworkPath() const { return path_ + "/network.net"; }

 private:
  std::string getCheckpointPath() const { return path_ + "/checkpoint.cbor"; }
  std::string getCurvePath() const { return path_ + "/curve.jsonl"; }

  std::string path_;
  FileDescriptor lock_;
};

}  // namespace turf
