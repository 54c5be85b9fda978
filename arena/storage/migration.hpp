// Converts a results file of schema 1, which knew only the built-in game and two seats.
#pragma once

#include "arena/storage/sqlite.hpp"

namespace turf {

// Call within a transaction. createTables creates the current schema.
void migrateFromSchema1(const Database& database, void (*createTables)(const Database&));

}  // namespace turf
