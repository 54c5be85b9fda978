// Linked into programs built for AVX2, but itself built without: an older processor then gets a message
// instead of an illegal instruction.
#include <cstdio>
#include <cstdlib>

namespace {

constexpr int kBeforeOtherConstructors = 101;
constexpr int kExitBadInput = 2;

__attribute__((constructor(kBeforeOtherConstructors))) void requireAvx2() {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return;
  std::fputs(
      "This build of turf needs a processor with AVX2 and BMI2. Build it from source here, or with "
      "-DTURF_AVX2=OFF.\n",
      stderr);
  std::_Exit(kExitBadInput);
}

}  // namespace
