#pragma once

namespace turf {

// The number of cores available to this process, given its CPU affinity mask and cgroup quota.
int getAvailableCoreCount();

}  // namespace turf
