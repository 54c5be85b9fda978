// Selects the device that a run trains on.
#pragma once

#include <optional>
#include <string>

#include "arena/train/backend.hpp"

namespace turf {

namespace gpu {
class Accelerator;
}

constexpr const char* kCpuDeviceName = "cpu";
constexpr const char* kCudaDeviceName = "cuda";

class TrainingDevice {
 public:
  // Without a `name`, selects the GPU if there is one that can run `checkpoint`. Throws UsageError, naming
  // the cause, if the named device cannot.
  TrainingDevice(const std::optional<std::string>& name, const Checkpoint& checkpoint);

  bool isGpu() const { return accelerator_ != nullptr; }
  // Sets this device's defaults: for a new run all of them, and for a run from the other device only the
  // sizes of a round and of a batch.
  void applyDefaults(Checkpoint& checkpoint) const;
  std::unique_ptr<TrainingBackend> createBackend(Checkpoint& checkpoint, int threadCount) const;

 private:
  std::shared_ptr<gpu::Accelerator> accelerator_;
};

}  // namespace turf
