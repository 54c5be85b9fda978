#include "test/arena/train/gpu/host_accelerator.hpp"

#include <cstdlib>
#include <cstring>
#include <optional>

#include "arena/train/backpropagator.hpp"
#include "arena/train/host_matrices.hpp"

namespace turf::gpu {
namespace {

// Calls visitor(observation, offset of its outputs) for each entry of `queue`. The observation has only what
// the network reads.
template <class Visitor>
void forEachQueued(const Batch& batch, Queue queue, Visitor visitor) {
  Observation observation{State()};
  for (int sizeClass = 0; sizeClass < kSizeClassCount; ++sizeClass) {
    for (const int index :
         std::span(batch.getQueue(queue, sizeClass), batch.counters->queueLengths[queue][sizeClass])) {
      const ObservationHeader& header = batch.headers[index];
      if (header.tileCount > getSizeClassCapacity(sizeClass))
        throw std::logic_error("tileCount exceeds its size class");
      observation.cells.resize(header.tileCount);
      observation.adjacency.resize(header.tileCount);
      observation.features.clear();
      for (int tile = 0; tile < header.tileCount; ++tile) {
        std::ranges::copy(batch.getTiles(index)[tile].neighbors, observation.adjacency[tile].begin());
        for (const Half feature :
             std::span(batch.features + (header.firstRow + tile) * kFeatureStride, kFeatureCount))
          observation.features.push_back(
              static_cast<int16_t>(static_cast<float>(feature) * kActivationScale));
      }
      visitor(observation, batch.getOutputOffset(index));
    }
  }
}

class HostAccelerator : public Accelerator {
 public:
  std::shared_ptr<void> allocateBytes(size_t byteCount) override {
    return {std::calloc(byteCount, 1), std::free};
  }
  void clearBytes(void* target, size_t byteCount) override { std::memset(target, 0, byteCount); }
  void uploadBytes(void* target, const void* source, size_t byteCount) override {
    std::memcpy(target, source, byteCount);
  }
  void downloadBytes(void* target, const void* source, size_t byteCount) override {
    uploadBytes(target, source, byteCount);
  }
  void multiplyMatrices(const MatrixProduct& product) override {
    HostMatrixDevice().multiplyMatrices(product);
  }

  void launchKernel(const WarpKernel& variant, int itemCount) override {
    std::visit(
        [itemCount]<class Kernel>(const Kernel& kernel) {
          typename Kernel::Scratch scratch;
          // A GPU's shared memory is not initialized either.
          constexpr int kGarbageByte = 0x5A;
          std::memset(&scratch, kGarbageByte, sizeof scratch);
          for (int item = 0; item < itemCount; ++item) kernel.runItem(item, scratch);
        },
        variant);
  }

  void loadNetwork(NetworkRole role, NetworkArchitecture architecture, const float* parameters) override {
    std::vector<float>& target = models_[role].emplace(architecture).getParameters();
    std::copy_n(parameters, target.size(), target.begin());
  }

  void runInference(NetworkRole role, const Batch& batch, Queue queue) override {
    Backpropagator backpropagator(models_[role].value());
    forEachQueued(batch, queue, [&](const Observation& observation, int64_t offset) {
      std::ranges::transform(backpropagator.runForward(observation), batch.outputs + offset,
                             [](float output) { return static_cast<Half>(output); });
    });
  }

  void runForward(const Batch& batch, int rowCount) override {
    if (rowCount != batch.counters->rowCount) throw std::logic_error("rowCount differs from the batch's");
    runInference(kLearnerNetwork, batch, kMainQueue);
  }

  void runBackward(const Batch& batch, const float* outputGradients, float* gradient) override {
    Backpropagator backpropagator(models_[kLearnerNetwork].value());
    Model sum(models_[kLearnerNetwork]->getArchitecture());
    forEachQueued(batch, kMainQueue, [&](const Observation& observation, int64_t offset) {
      const size_t outputCount = backpropagator.runForward(observation).size();
      backpropagator.runBackward(observation,
                                 {outputGradients + offset, outputGradients + offset + outputCount}, sum);
    });
    std::ranges::copy(sum.getParameters(), gradient);
  }

 private:
  std::array<std::optional<Model>, kNetworkRoleCount> models_;
};

}  // namespace

std::shared_ptr<Accelerator> createHostAccelerator() { return std::make_shared<HostAccelerator>(); }

}  // namespace turf::gpu
