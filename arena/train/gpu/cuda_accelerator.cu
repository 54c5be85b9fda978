// The CUDA module: Accelerator on the first GPU.
#include "arena/train/gpu/cuda_network.cuh"

namespace turf::gpu {
namespace {

constexpr int kWarpsPerBlock = 4;

template <class Kernel>
__global__ void __launch_bounds__(kWarpsPerBlock* kWarpSize)
    runWarps(const __grid_constant__ Kernel kernel, int itemCount) {
  __shared__ typename Kernel::Scratch scratch[kWarpsPerBlock];
  const int warp = threadIdx.x / kWarpSize;
  const int item = blockIdx.x * kWarpsPerBlock + warp;
  if (item < itemCount) kernel.runItem(item, scratch[warp]);
}

struct WarpLauncher {
  template <class Kernel>
  void operator()(const Kernel& kernel) const {
    runWarps<<<(itemCount + kWarpsPerBlock - 1) / kWarpsPerBlock, kWarpsPerBlock * kWarpSize>>>(kernel,
                                                                                                itemCount);
    checkStatus(cudaGetLastError());
  }

  int itemCount;
};

class CudaAccelerator : public Accelerator {
 public:
  CudaAccelerator() {
    // Fails if the module has no code for this GPU.
    cudaFuncAttributes attributes;
    checkStatus(cudaFuncGetAttributes(&attributes, runWarps<UpdateElements>));
    checkStatus(cublasCreate(&handle_));
  }
  ~CudaAccelerator() override { cublasDestroy(handle_); }

  std::shared_ptr<void> allocateBytes(size_t byteCount) override { return allocateZeroed(byteCount); }
  void clearBytes(void* target, size_t byteCount) override {
    checkStatus(cudaMemsetAsync(target, 0, byteCount));
  }
  void uploadBytes(void* target, const void* source, size_t byteCount) override {
    checkStatus(cudaMemcpy(target, source, byteCount, cudaMemcpyHostToDevice));
  }
  void downloadBytes(void* target, const void* source, size_t byteCount) override {
    checkStatus(cudaMemcpy(target, source, byteCount, cudaMemcpyDeviceToHost));
  }
  void launchKernel(const WarpKernel& kernel, int itemCount) override {
    std::visit(WarpLauncher{itemCount}, kernel);
  }

  void multiplyMatrices(const MatrixProduct& product) override {
    const auto& [matrixCount, left, right, result, resultDecay] = product;
    const auto getOperation = [](const MatrixBatch& matrix) {
      return matrix.isTransposed ? CUBLAS_OP_T : CUBLAS_OP_N;
    };
    const float one = 1;
    checkStatus(cublasSgemmStridedBatched(
        handle_, getOperation(left), getOperation(right), result.rowCount, result.columnCount,
        left.isTransposed ? left.rowCount : left.columnCount, &one, left.data, left.rowCount, left.stride,
        right.data, right.rowCount, right.stride, &resultDecay, result.data, result.rowCount, result.stride,
        matrixCount));
  }

  void loadNetwork(NetworkRole role, NetworkArchitecture architecture, const float* parameters) override {
    networks_[role].loadParameters(architecture, parameters);
  }
  void runInference(NetworkRole role, const Batch& batch, Queue queue) override {
    networks_[role].runInference(launcher_, batch, queue);
  }
  void runForward(const Batch& batch, int rowCount) override {
    networks_[kLearnerNetwork].runForward(launcher_, batch, rowCount);
  }
  void runBackward(const Batch& batch, const float* outputGradients, float* gradient) override {
    networks_[kLearnerNetwork].runBackward(launcher_, handle_, batch, outputGradients, gradient);
  }

 private:
  PassLauncher launcher_;
  cublasHandle_t handle_ = nullptr;
  std::array<CudaNetwork, kNetworkRoleCount> networks_;
};

}  // namespace

[[gnu::visibility("default")]] Accelerator* createCudaAccelerator() { return new CudaAccelerator; }

}  // namespace turf::gpu
