// A tuning's result, as text or as one line of JSON.
#pragma once

#include "arena/tune/tuner.hpp"

namespace turf {

void printTuning(const TunableBot& tunable, const TuningResult& result, const std::string& resultsFile,
                 bool asJson);

}  // namespace turf
