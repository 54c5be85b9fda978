// Runs the device code serially on the host, with the CPU back end's network.
#pragma once

#include "arena/train/gpu/accelerator.hpp"

namespace turf::gpu {

std::shared_ptr<Accelerator> createHostAccelerator();

}  // namespace turf::gpu
