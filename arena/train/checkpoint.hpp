// The complete state of a training run, sufficient to resume it on either device, and bit-exactly on the CPU.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/train/hyperparameters.hpp"
#include "arena/train/model.hpp"
#include "arena/train/optimizer.hpp"

namespace turf {

struct Checkpoint {
  // Creates the state before the first iteration.
  explicit Checkpoint(const TrainingConfig& initialConfig);

  bool isFinite() const;

  TrainingConfig config;
  std::string targetBot;  // the only training opponent; empty for self-play
  // Of the network that the run started from, or of no bytes if it started randomly. Version 2 lacks it.
  std::optional<uint32_t> initialNetworkChecksum;
  WeightBytes teacher;   // the network to distill; empty for reinforcement learning
  bool isOnGpu = false;  // in the last round
  int64_t iterationCount = 0;
  int64_t sampleCount = 0;
  double elapsedSeconds = 0;
  Model model;
  Model emaModel;  // exponential moving average of `model`; it is stronger, and is the one exported
  OptimizerState optimizerState;
  std::vector<WeightBytes> opponentPool;
  std::vector<std::string> learningCurve;  // one JSON line per evaluation
};

// Returns the quantized emaModel.
WeightBytes exportNetwork(const Checkpoint& checkpoint);

// The encoding is versioned CBOR with a checksum. Decoding throws std::runtime_error with `source` and the
// cause.
std::string encodeCheckpoint(const Checkpoint& checkpoint);
Checkpoint decodeCheckpoint(const std::string& bytes, const std::string& source);

}  // namespace turf
