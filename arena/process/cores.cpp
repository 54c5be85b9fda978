#include "arena/process/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>

namespace turf {

int getAvailableCoreCount() {
  cpu_set_t affinityMask;
  int coreCount =
      sched_getaffinity(0, sizeof affinityMask, &affinityMask) == 0 ? CPU_COUNT(&affinityMask) : 1;
  int quota = 0;
  int period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    coreCount = std::min(coreCount, quota / period);
  }
  return std::max(coreCount, 1);
}

}  // namespace turf
