// The interface between the GPU back end and a device. cuda_accelerator.cu implements it in a module of its
// own, so that turf runs where CUDA's libraries are missing. The tests implement it on the host.
#pragma once

#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "arena/train/gpu/advantage_kernels.hpp"
#include "arena/train/gpu/learning_kernels.hpp"

namespace turf::gpu {

// One warp calls runItem(item, scratch) for each item. `scratch` is its shared memory.
using WarpKernel =
    std::variant<StartGames, ContinueGames, ObserveGames, BeginTurns, SampleActions, ObserveSuccessors,
                 EstimateSuccessors, FinishTurns, ComputeAdvantages, ComputeReturns, SummarizeSamples,
                 ObserveSamples, ComputeOutputGradients, NormalizeGradient, ClipGradient, UpdateElements>;

// Of the trunk and of the hidden layers.
constexpr int kMaxChannelCount = 128;

// The actor plays: it is the learner as of the round's start, or a teacher.
enum NetworkRole { kLearnerNetwork, kActorNetwork, kOpponentNetwork, kNetworkRoleCount };

// Operations run in order, but only downloadBytes waits for them. They throw std::runtime_error.
class Accelerator : public MatrixDevice {
 public:
  // The memory is zeroed, and must be freed before the accelerator.
  virtual std::shared_ptr<void> allocateBytes(size_t byteCount) = 0;
  virtual void clearBytes(void* target, size_t byteCount) = 0;
  virtual void uploadBytes(void* target, const void* source, size_t byteCount) = 0;
  virtual void downloadBytes(void* target, const void* source, size_t byteCount) = 0;
  virtual void launchKernel(const WarpKernel& kernel, int itemCount) = 0;

  // `parameters` and `gradient` below are in device memory, in Model's layout.
  virtual void loadNetwork(NetworkRole role, NetworkArchitecture architecture, const float* parameters) = 0;
  // Writes the outputs of the observations in one queue.
  virtual void runInference(NetworkRole role, const Batch& batch, Queue queue) = 0;
  // As runInference for the learner and kMainQueue, but keeps what runBackward needs.
  virtual void runForward(const Batch& batch, int rowCount) = 0;
  virtual void runBackward(const Batch& batch, const float* outputGradients, float* gradient) = 0;

  void updateElements(const ElementUpdate& update) override {
    launchKernel(UpdateElements{update}, update.matrixCount * countItems(update.getElementCount()));
  }
};

// The module's only exported function. It throws if there is no usable GPU.
extern "C" Accelerator* createCudaAccelerator();

}  // namespace turf::gpu
