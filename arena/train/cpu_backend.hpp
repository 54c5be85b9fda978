// The training back end for the CPU. Its results do not depend on the thread count.
#pragma once

#include <memory>

#include "arena/train/backend.hpp"

namespace turf {

std::unique_ptr<TrainingBackend> createCpuBackend(Checkpoint& checkpoint, int threadCount);

}  // namespace turf
