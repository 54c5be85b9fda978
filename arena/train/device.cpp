#include "arena/train/device.hpp"

#include <fmt/core.h>

#include "arena/text/parse_value.hpp"
#include "arena/train/cpu_backend.hpp"
#include "arena/train/gpu/gpu_backend.hpp"
#include "arena/util/log.hpp"

namespace turf {
namespace {

// A GPU needs thousands of positions a kernel, and sees hundreds of times as many in a run.
constexpr TrainingConfig kGpuDefaults = {.gamesPerIteration = 4096,
                                         .batchSize = 3584,
                                         .warmupStepCount = 400,
                                         .decaySampleCount = 30,
                                         .actionSampleCount = 8};

}  // namespace

TrainingDevice::TrainingDevice(const std::optional<std::string>& name, const Checkpoint& checkpoint) {
  if (name == kCpuDeviceName) return;
  try {
    accelerator_ = gpu::loadCudaAccelerator();
  } catch (const std::runtime_error& error) {
    if (name) throw UsageError(fmt::format("--device {}: {}", *name, error.what()));
    return;
  }
  const std::string problem = gpu::findUnsupportedSetting(checkpoint);
  if (problem.empty()) return;
  if (name) throw UsageError(fmt::format("--device {}: {}", *name, problem));
  logInfo("training on the CPU, since on the GPU " + problem);
  accelerator_.reset();
}

void TrainingDevice::applyDefaults(Checkpoint& checkpoint) const {
  if (std::exchange(checkpoint.isOnGpu, isGpu()) == isGpu()) return;
  const TrainingConfig defaults = isGpu() ? kGpuDefaults : TrainingConfig();
  checkpoint.config.gamesPerIteration = defaults.gamesPerIteration;
  checkpoint.config.batchSize = defaults.batchSize;
  if (checkpoint.iterationCount > 0) return;
  checkpoint.config.warmupStepCount = defaults.warmupStepCount;
  checkpoint.config.decaySampleCount = defaults.decaySampleCount;
  checkpoint.config.actionSampleCount = defaults.actionSampleCount;
}

std::unique_ptr<TrainingBackend> TrainingDevice::createBackend(Checkpoint& checkpoint,
                                                               int threadCount) const {
  return isGpu() ? gpu::createGpuBackend(accelerator_, checkpoint, threadCount)
                 : createCpuBackend(checkpoint, threadCount);
}

}  // namespace turf
