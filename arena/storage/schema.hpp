// The SQL schema of a results file.
#pragma once

#include "arena/storage/sqlite.hpp"

namespace turf {

constexpr int kSchemaVersion = 2;

// If isWriter, creates the tables in an empty database, and migrates an older file in one transaction.
// Otherwise an older file is left unchanged, and `database` is switched to a migrated temporary copy. Throws
// std::runtime_error for an empty database, another application_id or an unknown schema version.
void prepareSchema(Database& database, bool isWriter);

}  // namespace turf
