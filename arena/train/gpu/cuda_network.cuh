// A network on the GPU: converts between Model's layout and the kernels', and launches the passes.
#pragma once

#include <array>

#include "arena/train/gpu/accelerator.hpp"
#include "arena/train/gpu/backward_pass.cuh"
#include "arena/train/gpu/cuda_calls.cuh"
#include "arena/train/gpu/forward_pass.cuh"
#include "arena/train/layer_shape.hpp"

namespace turf::gpu {

struct PassArguments {
  Batch batch;
  Queue queue;
  PackedNetwork network;
  SavedActivations saved;
  const float* outputGradients;
};

// How many blocks should share a multiprocessor. It limits the registers, of which the compiler would
// otherwise use so many that too few warps are left to hide the barriers.
template <class Pass>
constexpr int getResidentBlockCount() {
  constexpr int kSharedMemorySize = 220 * 1024;
  constexpr int kMaxThreadCount = 768;
  return std::min(kSharedMemorySize / Pass::kSharedByteCount, kMaxThreadCount / Pass::kThreadCount);
}

template <class Pass, int kSizeClass>
__global__ void __launch_bounds__(Pass::kThreadCount, getResidentBlockCount<Pass>())
    runPasses(const __grid_constant__ PassArguments arguments) {
  extern __shared__ uint4 shared[];
  const int queueLength = arguments.batch.counters->queueLengths[arguments.queue][kSizeClass];
  if (blockIdx.x >= queueLength) return;
  Pass pass(arguments.network, arguments.saved, reinterpret_cast<Half*>(shared));
  for (int i = blockIdx.x; i < queueLength; i += gridDim.x) {
    pass.loadObservation(arguments.batch, arguments.batch.getQueue(arguments.queue, kSizeClass)[i]);
    pass.runPass(arguments.batch, arguments.outputGradients);
  }
}

// Runs the size classes side by side, each on its own stream, between two points of the default stream.
class PassLauncher {
 public:
  PassLauncher() {
    checkStatus(cudaDeviceGetAttribute(&multiprocessorCount_, cudaDevAttrMultiProcessorCount, 0));
    checkStatus(cudaEventCreateWithFlags(&start_, cudaEventDisableTiming));
    for (int sizeClass = 0; sizeClass < kSizeClassCount; ++sizeClass) {
      checkStatus(cudaStreamCreateWithFlags(&streams_[sizeClass], cudaStreamNonBlocking));
      checkStatus(cudaEventCreateWithFlags(&ends_[sizeClass], cudaEventDisableTiming));
    }
  }
  PassLauncher(const PassLauncher&) = delete;
  ~PassLauncher() {
    cudaEventDestroy(start_);
    for (cudaStream_t stream : streams_) cudaStreamDestroy(stream);
    for (cudaEvent_t event : ends_) cudaEventDestroy(event);
  }

  template <template <int, int> class Pass>
  void launchPasses(int width, const PassArguments& arguments) const {
    checkStatus(cudaEventRecord(start_));
    if (width == kMaxChannelCount) {
      launchSizeClasses<Pass, kMaxChannelCount>(arguments);
    } else {
      launchSizeClasses<Pass, kMaxChannelCount / 2>(arguments);
    }
    for (cudaEvent_t event : ends_) checkStatus(cudaStreamWaitEvent(nullptr, event));
  }

 private:
  // The largest class starts first, since its blocks take longest.
  template <template <int, int> class Pass, int kWidth, int kSizeClass = kSizeClassCount - 1>
  void launchSizeClasses(const PassArguments& arguments) const {
    using SizedPass = Pass<kWidth, kSizeClass>;
    constexpr int kBlocksPerMultiprocessor = kSizeClass == kSizeClassCount - 1 ? 4 : 16;
    const auto kernel = runPasses<SizedPass, kSizeClass>;
    checkStatus(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                     SizedPass::kSharedByteCount));
    checkStatus(cudaStreamWaitEvent(streams_[kSizeClass], start_));
    kernel<<<kBlocksPerMultiprocessor * multiprocessorCount_, SizedPass::kThreadCount,
             SizedPass::kSharedByteCount, streams_[kSizeClass]>>>(arguments);
    checkStatus(cudaGetLastError());
    checkStatus(cudaEventRecord(ends_[kSizeClass], streams_[kSizeClass]));
    if constexpr (kSizeClass > 0) launchSizeClasses<Pass, kWidth, kSizeClass - 1>(arguments);
  }

  int multiprocessorCount_ = 0;
  cudaEvent_t start_ = nullptr;
  std::array<cudaStream_t, kSizeClassCount> streams_{};
  std::array<cudaEvent_t, kSizeClassCount> ends_{};
};

class CudaNetwork {
 public:
  void loadParameters(NetworkArchitecture architecture, const float* parameters) {
    constexpr int kHalvesPerLane = sizeof(uint4) / sizeof(Half);
    const int width = std::max(architecture.trunkChannels, architecture.hiddenChannels) > kMaxChannelCount / 2
                          ? kMaxChannelCount
                          : kMaxChannelCount / 2;
    const int stepCount = getFragmentStepCount(width);
    const int layerSize = width * stepCount * kFragmentSize;
    const int size = architecture.getLayerCount() * layerSize;
    Half* const weights = weights_.reserveElements(2 * size);
    float* const biases = biases_.reserveElements(architecture.getLayerCount() * width);
    launchThreads(size, [=] __device__(int index) {
      const int layer = index / layerSize;
      const LayerShape shape = getLayerShape(architecture, layer);
      const auto getWeight = [&](int input, int output) {
        return input < shape.inputCount && output < shape.outputCount
                   ? parameters[shape.offset + input * shape.outputCount + output]
                   : 0;
      };
      const int registerIndex = index % kHalvesPerLane / 2;
      const int lane = index / kHalvesPerLane % kWarpSize;
      const int fragment = index % layerSize / kHalvesPerLane / kWarpSize;
      const int inner = fragment % stepCount * kFragmentSize + registerIndex % 2 * kHalfFragmentSize +
                        lane % kLanesPerFragmentRow * 2 + index % 2;
      const int column = fragment / stepCount * kFragmentSize + registerIndex / 2 * kHalfFragmentSize +
                         lane / kLanesPerFragmentRow;
      weights[index] = __float2half(getWeight(inner, column));
      weights[size + index] = __float2half(getWeight(column, inner));
      if (inner == 0) {
        biases[layer * width + column] =
            column < shape.outputCount
                ? parameters[shape.offset + shape.inputCount * shape.outputCount + column]
                : 0;
      }
    });
    architecture_ = architecture;
    width_ = width;
    packed_ = {reinterpret_cast<uint4*>(weights), reinterpret_cast<uint4*>(weights + size), biases,
               architecture.blockCount};
  }

  void runInference(const PassLauncher& launcher, const Batch& batch, Queue queue) const {
    launcher.launchPasses<InferencePass>(width_, {batch, queue, packed_, {}, nullptr});
  }

  void runForward(const PassLauncher& launcher, const Batch& batch, int rowCount) {
    const size_t layerCount = architecture_.getLayerCount();
    const int paddedCount = (rowCount / kRowChunkSize + 1) * kRowChunkSize;
    const int stride = getActivationStride(width_);
    saved_ = {inputs_.reserveElements((layerCount - 1) * paddedCount * stride),
              hidden_.reserveElements(size_t{1} * architecture_.blockCount * paddedCount * width_),
              gradients_.reserveElements(layerCount * paddedCount * width_), paddedCount};
    // The padding rows must add nothing to the weight gradients.
    const auto clearPadding = [&](Half* rows, size_t columnCount, size_t matrixCount) {
      const size_t rowSize = columnCount * sizeof(Half);
      checkStatus(cudaMemset2DAsync(rows + rowCount * columnCount, paddedCount * rowSize, 0,
                                    (paddedCount - rowCount) * rowSize, matrixCount));
    };
    clearPadding(saved_.inputs, stride, layerCount - 1);
    clearPadding(saved_.gradients, width_, layerCount);
    launcher.launchPasses<SavingForwardPass>(width_, {batch, kMainQueue, packed_, saved_, nullptr});
  }

  // A weight gradient is a product over all rows, with a small result. So that it occupies the whole GPU,
  // cuBLAS multiplies chunks of rows, and a kernel sums their products.
  void runBackward(const PassLauncher& launcher, cublasHandle_t handle, const Batch& batch,
                   const float* outputGradients, float* gradient) {
    launcher.launchPasses<BackwardPass>(width_, {batch, kMainQueue, packed_, saved_, outputGradients});
    const NetworkArchitecture architecture = architecture_;
    const int width = width_;
    const int layerCount = architecture.getLayerCount();
    const int chunkCount = static_cast<int>(saved_.rowCount / kRowChunkSize);
    const int productSize = std::max(getActivationStride(width), kFeatureStride) * width;
    float* const products = products_.reserveElements(size_t{1} * layerCount * chunkCount * productSize);
    const auto multiplyChunks = [&](const Half* inputs, int stride, int firstLayer, int multipliedCount) {
      const float one = 1;
      const float zero = 0;
      checkStatus(cublasGemmStridedBatchedEx(
          handle, CUBLAS_OP_N, CUBLAS_OP_T, width, stride, kRowChunkSize, &one,
          saved_.gradients + firstLayer * saved_.rowCount * width, CUDA_R_16F, width, kRowChunkSize * width,
          inputs, CUDA_R_16F, stride, kRowChunkSize * stride, &zero,
          products + firstLayer * chunkCount * productSize, CUDA_R_32F, width, productSize,
          multipliedCount * chunkCount, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    };
    multiplyChunks(batch.features, kFeatureStride, 0, 1);
    multiplyChunks(saved_.inputs, getActivationStride(width), 1, layerCount - 1);
    launchThreads(layerCount * productSize, [=] __device__(int index) {
      const int layer = index / productSize;
      const LayerShape shape = getLayerShape(architecture, layer);
      const int input = index % productSize / width;
      const int output = index % width;
      if (input > shape.inputCount || output >= shape.outputCount) return;
      // The bias's row follows the padded channels.
      const int productRow = input == shape.inputCount && layer > 0 ? width : input;
      float sum = 0;
      for (int chunk = 0; chunk < chunkCount; ++chunk)
        sum += products[(int64_t{layer} * chunkCount + chunk) * productSize + productRow * width + output];
      gradient[shape.offset + input * shape.outputCount + output] = sum;
    });
  }

 private:
  NetworkArchitecture architecture_{};
  int width_ = 0;
  PackedNetwork packed_{};
  SavedActivations saved_{};
  GrowingBuffer<Half> weights_;
  GrowingBuffer<float> biases_;
  GrowingBuffer<Half> inputs_;
  GrowingBuffer<Half> hidden_;
  GrowingBuffer<Half> gradients_;
  GrowingBuffer<float> products_;
};

}  // namespace turf::gpu
