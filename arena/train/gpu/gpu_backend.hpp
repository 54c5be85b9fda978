// The training back end in which games, features, network, loss and optimizer all run on an accelerator.
#pragma once

#include <memory>
#include <string>

#include "arena/train/backend.hpp"

namespace turf::gpu {

class Accelerator;

// Returns why this back end cannot run `checkpoint`, or an empty string.
std::string findUnsupportedSetting(const Checkpoint& checkpoint);

std::unique_ptr<TrainingBackend> createGpuBackend(std::shared_ptr<Accelerator> accelerator,
                                                  Checkpoint& checkpoint, int threadCount);

// Loads the CUDA module. Throws std::runtime_error, naming the cause, if that or a GPU is missing.
std::shared_ptr<Accelerator> loadCudaAccelerator();

}  // namespace turf::gpu
