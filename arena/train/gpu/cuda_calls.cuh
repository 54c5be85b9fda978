// Error checks, memory and kernel launches of the CUDA runtime.
#pragma once

#include <cublas_v2.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace turf::gpu {

inline void checkStatus(cudaError_t status) {
  if (status == cudaErrorMemoryAllocation)
    throw std::runtime_error(
        "the GPU is out of memory; lower --games, --plans or --batch, or use --device cpu");
  if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

inline void checkStatus(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS)
    throw std::runtime_error(std::string("cuBLAS: ") + cublasGetStatusString(status));
}

inline std::shared_ptr<void> allocateZeroed(size_t byteCount) {
  void* memory = nullptr;
  checkStatus(cudaMalloc(&memory, byteCount));
  std::shared_ptr<void> owner(memory, cudaFree);
  checkStatus(cudaMemsetAsync(memory, 0, byteCount));
  return owner;
}

// Device memory that grows on demand, and then loses its contents.
template <class Element>
class GrowingBuffer {
 public:
  Element* reserveElements(size_t count) {
    if (count > capacity_) {
      // Batches vary by a few percent.
      constexpr size_t kSpareDivisor = 8;
      memory_.reset();
      capacity_ = count + count / kSpareDivisor;
      memory_ = allocateZeroed(capacity_ * sizeof(Element));
    }
    return static_cast<Element*>(memory_.get());
  }

 private:
  size_t capacity_ = 0;
  std::shared_ptr<void> memory_;
};

template <class Function>
__global__ void runThreads(int threadCount, Function function) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread < threadCount) function(thread);
}

template <class Function>
void launchThreads(int threadCount, Function function) {
  constexpr int kBlockSize = 256;
  runThreads<<<(threadCount + kBlockSize - 1) / kBlockSize, kBlockSize>>>(threadCount, function);
  checkStatus(cudaGetLastError());
}

}  // namespace turf::gpu
