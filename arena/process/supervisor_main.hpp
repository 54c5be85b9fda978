// The code that runs in a supervisor process. See supervisor.hpp.
#pragma once

namespace turf {

// Serves requests on `socket` until turf closes it or dies. Called in the child after fork.
[[noreturn]] void runSupervisor(int socket, bool isTraced);

}  // namespace turf
