// Exports stored games as CSV or JSON Lines, one line per game.
#pragma once

#include <cstdio>

#include "arena/storage/store.hpp"

namespace turf {

enum class ExportFormat { kCsv, kJsonLines };

void exportGames(const Store& store, const std::vector<StoredRun>& runs, ExportFormat format,
                 std::FILE* output);

}  // namespace turf
