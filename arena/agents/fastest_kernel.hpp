// Kernel dispatch for training and node-limited games, which are not restricted to the contest server's AVX2.
#pragma once

#include "bot/network/layer.hpp"

namespace turf {

// Returns the AVX-512 VNNI kernel if the CPU supports it, and otherwise applyLayer. Results are identical.
Kernel selectFastestKernel();

}  // namespace turf
