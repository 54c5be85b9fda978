#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>

#include "arena/train/gpu/accelerator.hpp"
#include "arena/train/gpu/gpu_backend.hpp"

namespace turf::gpu {

std::shared_ptr<Accelerator> loadCudaAccelerator() {
  const std::filesystem::path directory = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  // Where cuda_module.cmake builds it, and installs it.
  for (const std::filesystem::path& path :
       {directory / "turf-cuda.so", directory / "../lib/turf/turf-cuda.so"}) {
    if (!std::filesystem::exists(path)) continue;
    void* const module = dlopen(path.c_str(), RTLD_NOW);
    void* const function = module == nullptr ? nullptr : dlsym(module, "createCudaAccelerator");
    if (function == nullptr) throw std::runtime_error(dlerror());
    return std::shared_ptr<Accelerator>(reinterpret_cast<decltype(&createCudaAccelerator)>(function)());
  }
  throw std::runtime_error(
      "this build has no CUDA module; install the CUDA toolkit, and configure CMake with -DTURF_CUDA=ON");
}

}  // namespace turf::gpu
